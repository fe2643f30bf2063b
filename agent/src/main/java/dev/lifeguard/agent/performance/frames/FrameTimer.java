package dev.lifeguard.agent.performance.frames;

import dev.lifeguard.agent.ledger.frame.FrameHooks;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Times frames on the game's thread. A frame costs two clock readings and makes no garbage.
 *
 * <p>Only the outermost call counts, so {@code super.render()} is no second frame. Threads may take
 * turns; a call that starts while another thread is in a frame is ignored.
 */
public final class FrameTimer implements FrameHooks.Listener {
  /** No shorter frame can be long, whatever the median. */
  static final long MIN_LONG_NANOS = 8_000_000;

  /** The JVM counts pauses in milliseconds, so asking more often would tell nothing. */
  private static final long PAUSE_RESOLUTION_NANOS = 1_000_000;

  private static final long UNPACED_NANOS = 2_000_000;

  /** More short frames in a row than a game plays to catch up after a hitch. */
  private static final int UNPACED_FRAMES = 50;

  final DurationHistogram frameTimes = new DurationHistogram();
  final DurationHistogram callTimes = new DurationHistogram();
  final FrameQueue possiblyLong = new FrameQueue();

  /** Of the frames that were too short to be queued, since the agent's thread last reset it. */
  final AtomicLong longestUnqueued = new AtomicLong();

  private final LongSupplier clock;
  private final LongUnaryOperator pauses;
  private final LongSupplier ownTime;
  private final Runnable onFrameEnd;
  private final AtomicReference<@Nullable Thread> threadInFrame = new AtomicReference<>();
  private volatile long count;
  private volatile @Nullable String method;

  /** Each very short frame adds one and each other frame takes one off, within bounds. */
  private int shortFrames;

  // Guarded by threadInFrame.
  private int depth;
  private boolean timing;
  private @Nullable String rival;
  private long previousEnd;
  private long callStart;
  private long gapPause;
  private long gapOwn;
  private long pausesReadAt;

  /**
   * {@code pauses} is given the time since its last call, and returns the pause time in it. {@code
   * ownTime} returns how long the agent has held up the calling thread since its last call.
   */
  public FrameTimer(
      LongSupplier clock, LongUnaryOperator pauses, LongSupplier ownTime, Runnable onFrameEnd) {
    this.clock = clock;
    this.pauses = pauses;
    this.ownTime = ownTime;
    this.onFrameEnd = onFrameEnd;
  }

  /** How many frames have ended. */
  public long count() {
    return count;
  }

  /** Whether most of the latest frames were very short. Another thread may get an older answer. */
  public boolean isUnpaced() {
    return shortFrames >= UNPACED_FRAMES;
  }

  /** The method that is being timed, or null before the first frame. */
  public @Nullable String method() {
    return method;
  }

  @Override
  public void enter(String called) {
    Thread thread = Thread.currentThread();
    if (threadInFrame.get() == thread) {
      depth++;
    } else if (threadInFrame.compareAndSet(null, thread)) {
      depth = 1;
      timing = isTimed(called);
      if (timing) {
        callStart = clock.getAsLong();
        gapPause = pauseUntil(callStart);
        gapOwn = ownTime.getAsLong();
      }
    }
  }

  @Override
  public void exit() {
    if (threadInFrame.get() == Thread.currentThread() && --depth == 0) {
      try {
        if (timing) {
          endFrame();
        }
      } finally {
        threadInFrame.lazySet(null);
      }
    }
  }

  /**
   * An engine may call several listeners in each frame, and only one of them must count. Another
   * takes over once it has been called twice without a call of the present one in between.
   */
  private boolean isTimed(String called) {
    if (called.equals(method)) {
      rival = null;
      return true;
    }
    if (method == null || called.equals(rival)) {
      method = called;
      rival = null;
      return true;
    }
    rival = rival == null ? called : rival;
    return false;
  }

  private void endFrame() {
    long end = clock.getAsLong();
    long callPause = pauseUntil(end);
    long callOwn = ownTime.getAsLong();
    long total = end - previousEnd;
    long before = count;
    // The first frame has no start, and is part of loading.
    if (before > 0) {
      long call = end - callStart;
      frameTimes.add(total);
      callTimes.add(call);
      shortFrames =
          total < UNPACED_NANOS
              ? Math.min(shortFrames + 1, 2 * UNPACED_FRAMES)
              : Math.max(shortFrames - 1, 0);
      if (total >= MIN_LONG_NANOS) {
        possiblyLong.offer(end, total - call, call, gapPause, callPause, gapOwn, callOwn);
      } else if (total > longestUnqueued.get()) {
        longestUnqueued.lazySet(total);
      }
    }
    previousEnd = end;
    count = before + 1;
    onFrameEnd.run();
  }

  private long pauseUntil(long now) {
    long elapsed = now - pausesReadAt;
    if (elapsed >= 0 && elapsed < PAUSE_RESOLUTION_NANOS) {
      return 0;
    }
    pausesReadAt = now;
    return pauses.applyAsLong(elapsed);
  }
}
