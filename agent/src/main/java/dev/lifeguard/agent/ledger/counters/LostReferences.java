package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.objects.CountedState;

/**
 * The size of one site's lost objects with a reference count, and the lines that retained them or
 * passed them on.
 */
public final class LostReferences {
  /** The sites of {@link CountedState}, from the latest lost object that had them; or 0. */
  public int firstRetainedAt;

  public int lastRetainedAt;
  public int passedAt;

  private long bytes;
  private long objects;

  synchronized void add(CountedState lost) {
    if (lost.firstRetainedAt != 0) {
      firstRetainedAt = lost.firstRetainedAt;
      lastRetainedAt = lost.lastRetainedAt;
    }
    passedAt = lost.passedAt != 0 ? lost.passedAt : passedAt;
    bytes += lost.bytes;
    objects++;
  }

  /** The size of this many lost objects, from the average of those seen. */
  public synchronized long bytesOf(long count) {
    return objects == 0 ? 0 : Math.round((double) bytes / objects * count);
  }
}
