package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The objects in one stack frame, held weakly.
 *
 * <p>Compiled code forgets a variable that it will not read again, although the variable is still
 * in scope. So that no verdict depends on the JIT, such a variable keeps the value that it had in
 * the two snapshots before.
 */
final class FrameSnapshot {
  private static final Integer INTERPRETED = 1;
  private static final Object[] NO_SLOTS = {};

  private static final class Slot extends WeakReference<Object> {
    final int index;
    final boolean unchanged;

    Slot(Object object, int index, boolean unchanged) {
      super(object);
      this.index = index;
      this.unchanged = unchanged;
    }
  }

  private final String className;
  private final String method;
  private final List<Slot> slots = new ArrayList<>();

  /** {@code earlier} is the frame at the same depth in the thread's previous snapshot. */
  FrameSnapshot(StackFrame frame, @Nullable FrameSnapshot earlier) {
    className = frame.getClassName();
    method = frame.getMethodName();
    FrameSnapshot same = earlier != null && isSameMethod(earlier) ? earlier : null;
    boolean compiled = !INTERPRETED.equals(JdkInternal.FRAME_MODE.get(frame));
    Object[] locals = slotsOf(JdkInternal.FRAME_LOCALS.get(frame));
    for (int index = 0; index < locals.length; index++) {
      Slot before = same == null ? null : same.slotAt(index);
      if (isObject(locals[index])) {
        slots.add(new Slot(locals[index], index, before != null && before.refersTo(locals[index])));
      } else if (compiled && locals[index] != null && before != null && before.unchanged) {
        slots.add(before);
      }
    }
    for (Object operand : slotsOf(JdkInternal.FRAME_OPERANDS.get(frame))) {
      if (isObject(operand)) {
        slots.add(new Slot(operand, -1, false));
      }
    }
  }

  boolean isSameMethod(FrameSnapshot other) {
    return className.equals(other.className) && method.equals(other.method);
  }

  Root toRoot(Predicate<Object> wanted) {
    @Nullable Object[] objects = new Object[slots.size()];
    for (int i = 0; i < objects.length; i++) {
      Object object = slots.get(i).get();
      objects[i] = object != null && wanted.test(object) ? object : null;
    }
    String name = Text.plain(Text.simpleName(className) + '.' + method);
    return new Root("a local variable of " + name, objects);
  }

  private @Nullable Slot slotAt(int index) {
    for (Slot slot : slots) {
      if (slot.index == index) {
        return slot;
      }
    }
    return null;
  }

  private static Object[] slotsOf(@Nullable Object array) {
    return array instanceof Object[] slots ? slots : NO_SLOTS;
  }

  /** The JVM wraps a primitive, and reports a forgotten variable as one. */
  private static boolean isObject(@Nullable Object slot) {
    return slot != null && !slot.getClass().getName().startsWith("java.lang.LiveStackFrame");
  }
}
