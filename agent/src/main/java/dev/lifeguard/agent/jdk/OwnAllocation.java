package dev.lifeguard.agent.jdk;

import java.security.PrivilegedAction;
import org.jspecify.annotations.Nullable;

/**
 * Measures what the agent allocates on the game's threads, so that it is not taken for the game's
 * garbage. A careful game makes less than the agent's stack walks and weaving do. The reports know
 * the allocation samples of measured work by this class's name.
 */
public final class OwnAllocation {
  /** The JVM's count of allocated bytes, and the agent's share of it. */
  public interface Counter {
    /** Negative if it is unknown. */
    long ofCurrentThread();

    /** Takes bytes that the agent has allocated on the current thread. */
    void addOwn(long bytes);
  }

  /** An array, because a class of ours would let the game's threads keep the agent loaded. */
  private static final ThreadLocal<boolean @Nullable []> MEASURING = new ThreadLocal<>();

  private static volatile @Nullable Counter counter;

  private OwnAllocation() {}

  /** Null between sessions, and until the JVM's counters have loaded. */
  public static void countIn(@Nullable Counter current) {
    if (current != null) {
      // Links the wrapper here, and not on a thread of the game's that may be short of stack.
      Boolean unused = wrap(() -> true, current).run();
    }
    counter = current;
  }

  /** Wraps the work so that it is measured. Of nested calls, only the outermost counts. */
  static <T extends @Nullable Object> PrivilegedAction<T> measured(PrivilegedAction<T> work) {
    Counter current = counter;
    return current == null ? work : wrap(work, current);
  }

  private static <T extends @Nullable Object> PrivilegedAction<T> wrap(
      PrivilegedAction<T> work, Counter current) {
    return () -> measure(work, current);
  }

  private static <T extends @Nullable Object> T measure(PrivilegedAction<T> work, Counter current) {
    boolean[] measuring = measuringFlag();
    if (measuring[0]) {
      return work.run();
    }
    long before = current.ofCurrentThread();
    measuring[0] = true;
    try {
      return work.run();
    } finally {
      measuring[0] = false;
      long after = current.ofCurrentThread();
      if (before >= 0 && after > before) {
        current.addOwn(after - before);
      }
    }
  }

  private static boolean[] measuringFlag() {
    boolean[] flag = MEASURING.get();
    if (flag == null) {
      flag = new boolean[1];
      MEASURING.set(flag);
    }
    return flag;
  }
}
