package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.jdk.JdkInternal;
import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the result of a stack walk, for a thread that comes back with the very same stack. It
 * compares the JVM's own record of the stack, the backtrace of a {@code Throwable}, which is many
 * times cheaper to get than the frames.
 */
public final class StackCache<T> {
  private static final int SLOTS = 256;

  /** With a low limit on their depth, the backtraces of different stacks would be equal. */
  private static final boolean HAS_BACKTRACES =
      JdkInternal.THROWABLE_BACKTRACE.isPresent()
          && !JdkInternal.hasJvmArgument("-XX:MaxJavaStackTraceDepth");

  /** The reference is weak because a backtrace refers to the game's classes. */
  private static final class Entry<T> extends WeakReference<Object[]> {
    final int key;
    final T result;

    Entry(Object[] backtrace, int key, T result) {
      super(backtrace);
      this.key = key;
      this.result = result;
    }
  }

  private final IntFunction<@Nullable T> walk;

  /** It is used again and again, since JFR counts each new one as an exception of the game's. */
  @SuppressWarnings("UnusedException")
  private final Throwable tracer = new Throwable();

  @SuppressWarnings("unchecked")
  private final @Nullable Entry<T>[] entries = (Entry<T>[]) new Entry<?>[SLOTS];

  /** {@code walk} depends on nothing but its key and the stack, or else returns null. */
  public StackCache(IntFunction<@Nullable T> walk) {
    this.walk = walk;
    // Links this code now, and not when the stack is nearly full.
    backtrace();
  }

  /** What the walk returns for this key on the current stack. */
  public @Nullable T get(int key) {
    Object[] backtrace = backtrace();
    if (backtrace == null) {
      return walk.apply(key);
    }
    int slot = slotOf(backtrace, key);
    Entry<T> known = entries[slot];
    if (known != null && known.key == key && Arrays.deepEquals(known.get(), backtrace)) {
      return known.result;
    }
    T result = walk.apply(key);
    if (result != null) {
      entries[slot] = new Entry<>(backtrace, key, result);
    }
    return result;
  }

  /** Nested arrays with the class, the method and the bytecode index of each frame. */
  private Object @Nullable [] backtrace() {
    if (!HAS_BACKTRACES) {
      return null;
    }
    synchronized (tracer) {
      Object backtrace = JdkInternal.THROWABLE_BACKTRACE.take(tracer.fillInStackTrace());
      return backtrace instanceof Object[] arrays ? arrays : null;
    }
  }

  /** Hashes the bytecode indexes. Hashing the classes would use up the game's identity hashes. */
  private static int slotOf(Object[] backtrace, int key) {
    int hash = key;
    for (Object array : backtrace) {
      hash += array instanceof int[] indexes ? Arrays.hashCode(indexes) : 0;
    }
    return (hash ^ (hash >>> 16)) & (SLOTS - 1);
  }
}
