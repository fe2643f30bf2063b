package dev.lifeguard.agent.performance.frames;

import org.jspecify.annotations.Nullable;

/** Passes frames from the game's thread to the agent's, without a lock or an allocation. */
final class FrameQueue {
  /** Only frames of 8 ms or more are queued, so this holds at least 16 seconds of them. */
  private static final int CAPACITY = 2048;

  private static final int FIELDS = 7;

  private final long[] slots = new long[CAPACITY * FIELDS];
  private volatile long written;
  private volatile long read;

  /** Takes the fields of a {@link TimedFrame}. A full queue drops the frame. */
  void offer(
      long end, long gap, long call, long gapPause, long callPause, long gapOwn, long callOwn) {
    long position = written;
    if (position - read < CAPACITY) {
      int at = (int) (position % CAPACITY) * FIELDS;
      slots[at] = end;
      slots[at + 1] = gap;
      slots[at + 2] = call;
      slots[at + 3] = gapPause;
      slots[at + 4] = callPause;
      slots[at + 5] = gapOwn;
      slots[at + 6] = callOwn;
      written = position + 1;
    }
  }

  @Nullable TimedFrame poll() {
    long position = read;
    if (position == written) {
      return null;
    }
    int at = (int) (position % CAPACITY) * FIELDS;
    TimedFrame frame =
        new TimedFrame(
            slots[at],
            slots[at + 1],
            slots[at + 2],
            slots[at + 3],
            slots[at + 4],
            slots[at + 5],
            slots[at + 6]);
    read = position + 1;
    return frame;
  }
}
