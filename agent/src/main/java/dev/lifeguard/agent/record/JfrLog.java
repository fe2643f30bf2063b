package dev.lifeguard.agent.record;

import java.lang.reflect.Field;
import jdk.internal.misc.Unsafe;

/** JFR logs to the game's stdout, for one each time that its periodic task finds the heap full. */
final class JfrLog {
  private static final int WARNING = 4;
  private static final int ERROR = 5;

  private JfrLog() {}

  /** Leaves alone a level that the user has raised with {@code -Xlog}. */
  static void hideWarnings() {
    try {
      Class<?> tags = Class.forName("jdk.jfr.internal.LogTag");
      Field level = tags.getDeclaredField("tagSetLevel");
      if (level.getType() == int.class) {
        Unsafe unsafe = Unsafe.getUnsafe();
        Object tag = tags.getField("JFR_SYSTEM").get(null);
        unsafe.compareAndSetInt(tag, unsafe.objectFieldOffset(level), WARNING, ERROR);
      }
    } catch (ReflectiveOperationException anotherJdk) {
      // Its warnings stay.
    }
  }
}
