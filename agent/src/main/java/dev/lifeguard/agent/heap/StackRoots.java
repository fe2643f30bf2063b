package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.lang.ref.WeakReference;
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

  private record Frame(String className, String method, List<WeakReference<Object>> objects) {}

  private static final class Snapshot extends WeakIdentityKey {
    final List<Frame> frames;

    Snapshot(List<Frame> frames) {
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
    List<Frame> frames = new ArrayList<>();
    if (live != null) {
      live.forEach(frame -> addFrame(frame, frames));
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
        // The outermost frames first, so that a path starts at the variable that lives longest.
        for (int i = snapshot.frames.size() - 1; i >= 0; i--) {
          roots.add(rootOf(snapshot.frames.get(i), wanted));
        }
      }
    }
    return roots;
  }

  private static Root rootOf(Frame frame, Predicate<Object> wanted) {
    @Nullable Object[] objects = new Object[frame.objects().size()];
    for (int i = 0; i < objects.length; i++) {
      Object object = frame.objects().get(i).get();
      objects[i] = object != null && wanted.test(object) ? object : null;
    }
    String method = Text.simpleName(frame.className()) + '.' + frame.method();
    return new Root("a local variable of " + Text.plain(method), objects);
  }

  private static void addFrame(StackFrame frame, List<Frame> frames) {
    if (StackReader.isOurs(frame.getDeclaringClass())) {
      return;
    }
    List<WeakReference<Object>> objects = new ArrayList<>();
    addObjects(JdkInternal.FRAME_LOCALS.get(frame), objects);
    addObjects(JdkInternal.FRAME_OPERANDS.get(frame), objects);
    if (!objects.isEmpty()) {
      // In a deep recursion, the innermost and the outermost frames are kept.
      if (frames.size() == MAX_FRAMES) {
        frames.remove(MAX_FRAMES / 2);
      }
      frames.add(new Frame(frame.getClassName(), frame.getMethodName(), objects));
    }
  }

  private static void addObjects(@Nullable Object slots, List<WeakReference<Object>> objects) {
    for (Object slot : slots instanceof Object[] array ? array : new Object[0]) {
      if (slot != null && !slot.getClass().getName().startsWith("java.lang.LiveStackFrame")) {
        objects.add(new WeakReference<>(slot));
      }
    }
  }
}
