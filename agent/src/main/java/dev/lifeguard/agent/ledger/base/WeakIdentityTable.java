package dev.lifeguard.agent.ledger.base;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.function.Consumer;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Finds records by the identity of their subject, without a lock and without garbage.
 *
 * <p>It is split into segments so that growing never moves more than a small part at once. Slots
 * are only ever filled; records leave when their segment is rebuilt into a new array, so a reader
 * of the old one still sees an unbroken run.
 */
public final class WeakIdentityTable<E extends WeakIdentityKey> {
  private static final int MAX_SEGMENTS = 256;
  private static final int SEGMENT_BITS = Integer.numberOfTrailingZeros(MAX_SEGMENTS);
  private static final int MIN_SLOTS = 32;
  private static final @Nullable WeakIdentityKey[] EMPTY = new WeakIdentityKey[1];

  private final @Nullable WeakIdentityKey[][] slots;
  private final Segment[] segments;

  private static final class Segment {
    int size;
  }

  /** A table for many records, or else a single segment. */
  public WeakIdentityTable(boolean large) {
    slots = new WeakIdentityKey[large ? MAX_SEGMENTS : 1][];
    segments = new Segment[slots.length];
    Arrays.fill(slots, EMPTY);
    for (int i = 0; i < segments.length; i++) {
      segments[i] = new Segment();
    }
  }

  @ForceInline
  @SuppressWarnings("unchecked")
  public @Nullable E find(Object subject) {
    int hash = System.identityHashCode(subject);
    @Nullable WeakIdentityKey[] run = slots[hash & (slots.length - 1)];
    int i = hash >>> SEGMENT_BITS;
    WeakIdentityKey found = run[i & (run.length - 1)];
    while (found != null && !found.refersTo(subject)) {
      found = run[++i & (run.length - 1)];
    }
    return (E) found;
  }

  /** Returns the subject's record, which is {@code fresh} unless another thread was first. */
  public E add(Object subject, E fresh) {
    int index = fresh.hash & (slots.length - 1);
    synchronized (segments[index]) {
      E earlier = find(subject);
      if (earlier != null) {
        return earlier;
      }
      if (2 * (segments[index].size + 1) > slots[index].length) {
        rebuild(index);
      }
      VarHandle.storeStoreFence();
      put(slots[index], fresh);
      segments[index].size++;
      return fresh;
    }
  }

  /** Visits the records whose subjects live, and drops the others. */
  @SuppressWarnings("unchecked")
  public void sweep(Consumer<E> visitor) {
    for (int index = 0; index < slots.length; index++) {
      boolean anyCollected = false;
      for (WeakIdentityKey record : slots[index]) {
        if (record != null && record.refersTo(null)) {
          anyCollected = true;
        } else if (record != null) {
          visitor.accept((E) record);
        }
      }
      if (anyCollected) {
        synchronized (segments[index]) {
          rebuild(index);
        }
      }
    }
  }

  /** Forgets everything. Records are cleared too, since objects may still point at theirs. */
  public void clear() {
    for (int index = 0; index < slots.length; index++) {
      synchronized (segments[index]) {
        for (WeakIdentityKey record : slots[index]) {
          if (record != null) {
            record.clear();
          }
        }
        slots[index] = EMPTY;
        segments[index].size = 0;
      }
    }
  }

  /** The number of records, with those whose subjects are gone but have not been noticed. */
  public long size() {
    long size = 0;
    for (Segment segment : segments) {
      size += segment.size;
    }
    return size;
  }

  private void rebuild(int index) {
    StackHeadroom.requireForCounting();
    @Nullable WeakIdentityKey[] old = slots[index];
    int live = 0;
    for (WeakIdentityKey record : old) {
      live += record == null || record.refersTo(null) ? 0 : 1;
    }
    // At most three eighths full, so that the next rebuild is far off.
    int length = Math.max(MIN_SLOTS, Integer.highestOneBit(live * 8 / 3) << 1);
    long mark = OwnCost.beginExact();
    @Nullable WeakIdentityKey[] rebuilt = new WeakIdentityKey[length];
    OwnCost.end(mark);
    int size = 0;
    for (WeakIdentityKey record : old) {
      if (record != null && record.refersTo(null)) {
        record.collected();
      } else if (record != null) {
        put(rebuilt, record);
        size++;
      }
    }
    VarHandle.storeStoreFence();
    slots[index] = rebuilt;
    segments[index].size = size;
  }

  private static void put(@Nullable WeakIdentityKey[] run, WeakIdentityKey record) {
    int i = record.hash >>> SEGMENT_BITS;
    while (run[i & (run.length - 1)] != null) {
      i++;
    }
    run[i & (run.length - 1)] = record;
  }
}
