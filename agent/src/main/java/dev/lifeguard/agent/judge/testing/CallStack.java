package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.ledger.Ledger;
import java.util.Arrays;

/**
 * A snapshot of the current thread's stack. It is a throwable, which decodes its frames only when
 * asked.
 */
@SuppressWarnings("serial")
final class CallStack extends Throwable {
  /** The frames from the pool's method outwards. */
  StackTraceElement[] frames() {
    StackTraceElement[] frames = getStackTrace();
    int first = frames.length;
    while (first > 0 && !isAgents(frames[first - 1].getClassName())) {
      first--;
    }
    return Arrays.copyOfRange(frames, first, frames.length);
  }

  boolean isInStaticInitialiser() {
    for (StackTraceElement frame : getStackTrace()) {
      if (frame.getMethodName().equals("<clinit>")) {
        return true;
      }
    }
    return false;
  }

  /** Whether JUnit's engine is running this thread. */
  boolean isInTestEngine() {
    for (StackTraceElement frame : getStackTrace()) {
      if (frame.getClassName().startsWith("org.junit.platform.engine.")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAgents(String className) {
    return className.startsWith("dev.lifeguard.agent.")
        || className.startsWith(Ledger.class.getPackageName());
  }
}
