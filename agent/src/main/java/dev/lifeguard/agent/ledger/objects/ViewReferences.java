package dev.lifeguard.agent.ledger.objects;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Counts the references to one buffer that each of a few lines holds through views of it. A view,
 * such as an unpooled slice, shares its object's count, so this is what tells whose reference is
 * missing.
 */
public final class ViewReferences {
  private static final int LINES = 4;
  private static final int ONE = 1 << Character.SIZE;

  /** Each has a site, and above it a count. */
  private final AtomicIntegerArray entries = new AtomicIntegerArray(LINES);

  /** Returns false if there is no room for another line. */
  public boolean add(char site) {
    for (int i = 0; i < LINES; i++) {
      int entry = entries.getPlain(i);
      boolean fits = entry < ONE || ((char) entry == site && entry + ONE > 0);
      if (fits && entries.compareAndSet(i, entry, (entry & -ONE) + ONE + site)) {
        return true;
      }
    }
    return false;
  }

  public void remove(char site) {
    for (int i = 0; i < LINES; i++) {
      for (int entry = entries.get(i);
          entry >= ONE && (char) entry == site;
          entry = entries.get(i)) {
        if (entries.compareAndSet(i, entry, entry - ONE)) {
          return;
        }
      }
    }
  }

  /** A line that still holds a reference, or 0. */
  int anySite() {
    for (int i = 0; i < LINES; i++) {
      int entry = entries.get(i);
      if (entry >= ONE) {
        return (char) entry;
      }
    }
    return 0;
  }

  void clear() {
    for (int i = 0; i < LINES; i++) {
      entries.setPlain(i, 0);
    }
  }
}
