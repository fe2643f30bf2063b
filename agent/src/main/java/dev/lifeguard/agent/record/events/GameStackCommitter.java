package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.jdk.Privileged;
import java.lang.StackWalker.Option;
import java.lang.StackWalker.StackFrame;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.Set;
import jdk.jfr.Event;
import jdk.jfr.EventType;
import org.jspecify.annotations.Nullable;

/**
 * Commits the events of one type with a stack trace that starts at the game's call to the pool. JFR
 * leaves out a fixed number of frames for each type, and this sets that number for each event.
 */
final class GameStackCommitter {
  /** Of a library's frames above the game's line. {@code jfr print} shows five frames. */
  private static final int MAX_LIBRARY_FRAMES = 3;

  private static final int MAX_FRAMES = 128;
  private static final int CACHE_SIZE = 1024;
  private static final long NO_STACK_FILTER = -1;

  /** Takes nothing, and returns a long. */
  private static final MethodHandle STACK_ID = findStackId();

  /** JFR counts the frames of lambdas and reflection too. */
  private final StackWalker walker =
      StackWalker.getInstance(Set.of(Option.RETAIN_CLASS_REFERENCE, Option.SHOW_HIDDEN_FRAMES));

  private final StackReader stacks;
  private final @Nullable Object platformType;
  private final int jfrFrames;

  /** Walking a stack makes kilobytes of garbage, so its result is kept under JFR's id for it. */
  private final long[] stackIds = new long[CACHE_SIZE];

  private final int[] skippedFrames = new int[CACHE_SIZE];

  GameStackCommitter(Class<? extends Event> type, StackReader stacks) {
    this.stacks = stacks;
    platformType = JdkInternal.JFR_PLATFORM_TYPE.get(EventType.getEventType(type));
    Object offset = platformType == null ? null : JdkInternal.JFR_STACK_OFFSET.get(platformType);
    jfrFrames = offset instanceof Integer frames ? frames : 0;
    // The first call links the handle, which must not happen on a thread of the game's.
    long unused = stackId();
  }

  synchronized void commit(Event event) {
    if (platformType == null || !event.isEnabled()) {
      event.commit();
      return;
    }
    long id = stackId();
    int slot = (int) (id & (CACHE_SIZE - 1));
    if (id == 0 || stackIds[slot] != id) {
      skippedFrames[slot] = Privileged.get(this::countSkippedFrames);
      stackIds[slot] = id;
    }
    JdkInternal.JFR_STACK_OFFSET.setFinal(platformType, jfrFrames + skippedFrames[slot]);
    try {
      event.commit();
    } finally {
      JdkInternal.JFR_STACK_OFFSET.setFinal(platformType, jfrFrames);
    }
  }

  /** The same for equal stacks, or 0 if this JDK cannot tell. */
  private static long stackId() {
    try {
      return (long) STACK_ID.invokeExact();
    } catch (RuntimeException | Error e) {
      throw e;
    } catch (Throwable checked) {
      throw new IllegalStateException(checked);
    }
  }

  private static MethodHandle findStackId() {
    MethodHandle filtered = JdkInternal.JFR_FILTERED_STACK_ID.handle();
    if (filtered != null) {
      return MethodHandles.insertArguments(filtered, 0, 0, NO_STACK_FILTER);
    }
    MethodHandle plain = JdkInternal.JFR_STACK_ID.handle();
    Object jvm = JdkInternal.JFR_JVM.invoke(null);
    return plain == null || jvm == null
        ? MethodHandles.constant(long.class, 0L)
        : MethodHandles.insertArguments(plain, 0, jvm, 0);
  }

  /** Counts from {@link #commit}, which is where JFR's stack would start. */
  private int countSkippedFrames() {
    List<StackFrame> frames =
        walker.walk(all -> all.dropWhile(frame -> !isCommit(frame)).limit(MAX_FRAMES).toList());
    int ours = 0;
    for (int i = 0; i < frames.size(); i++) {
      if (StackReader.isOurs(frames.get(i).getDeclaringClass())) {
        ours = i + 1;
      } else if (stacks.isGame(frames.get(i))) {
        return Math.max(ours, i - MAX_LIBRARY_FRAMES);
      }
    }
    return ours;
  }

  private static boolean isCommit(StackFrame frame) {
    return frame.getDeclaringClass() == GameStackCommitter.class
        && frame.getMethodName().equals("commit");
  }
}
