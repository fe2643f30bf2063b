package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The objects in the local variables of the game's threads. A thread can read only its own, so each
 * leaves its latest snapshot here. Snapshots are weak, and keep nothing alive.
 */
public final class StackRoots {
  private static final int MAX_THREADS = 64;
  private static final int MAX_FRAMES = 256;

  private static final class Snapshot extends WeakIdentityKey {
    /** The outermost first, so that a path starts at the variable that lives longest. */
    final List<FrameSnapshot> frames;

    Snapshot(List<FrameSnapshot> frames) {
      super(Thread.currentThread());
      this.frames = frames;
    }
  }

  /** The oldest first. */
  private final List<Snapshot> snapshots = new ArrayList<>();

  private volatile @Nullable StackWalker walker;

  /** Replaces the current thread's snapshot. */
  public void captureCurrentThread() {
    if (walker == null) {
      walker =
          (StackWalker)
              JdkInternal.LIVE_STACK_WALKER.invoke(
                  null, Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE));
    }
    StackWalker live = walker;
    List<StackFrame> stack = new ArrayList<>();
    if (live != null) {
      live.forEach(frame -> addFrame(frame, stack));
    }
    List<FrameSnapshot> earlier = framesOfCurrentThread();
    List<FrameSnapshot> frames = new ArrayList<>();
    for (int depth = 0; depth < stack.size(); depth++) {
      FrameSnapshot before = depth < earlier.size() ? earlier.get(depth) : null;
      frames.add(new FrameSnapshot(stack.get(stack.size() - 1 - depth), before));
      // Above a frame that has changed, none is the same call as before.
      earlier = before != null && before.isSameMethod(frames.get(depth)) ? earlier : List.of();
    }
    synchronized (snapshots) {
      snapshots.removeIf(old -> old.refersTo(Thread.currentThread()));
      if (snapshots.size() == MAX_THREADS) {
        snapshots.remove(0);
      }
      snapshots.add(new Snapshot(frames));
    }
  }

  /** What the threads that are still running held at their last snapshots. */
  public List<Root> ofLiveThreads() {
    return roots(false, object -> true);
  }

  /** What the threads held last, whether or not they have ended since. */
  public List<Root> ofAllThreads(Predicate<Object> wanted) {
    return roots(true, wanted);
  }

  private List<Root> roots(boolean includeEnded, Predicate<Object> wanted) {
    List<Root> roots = new ArrayList<>();
    List<Snapshot> copy;
    synchronized (snapshots) {
      copy = List.copyOf(snapshots);
    }
    for (Snapshot snapshot : copy) {
      if (includeEnded || (snapshot.get() instanceof Thread thread && thread.isAlive())) {
        for (FrameSnapshot frame : snapshot.frames) {
          roots.add(frame.toRoot(wanted));
        }
      }
    }
    return roots;
  }

  private List<FrameSnapshot> framesOfCurrentThread() {
    synchronized (snapshots) {
      for (Snapshot snapshot : snapshots) {
        if (snapshot.refersTo(Thread.currentThread())) {
          return snapshot.frames;
        }
      }
      return List.of();
    }
  }

  /** In a deep recursion, the innermost and the outermost frames are kept. */
  private static void addFrame(StackFrame frame, List<StackFrame> frames) {
    if (frames.size() == MAX_FRAMES) {
      frames.remove(MAX_FRAMES / 2);
    }
    if (!StackReader.isOurs(frame.getDeclaringClass())) {
      frames.add(frame);
    }
  }
}
