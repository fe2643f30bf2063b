package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.RareHooks;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import net.bytebuddy.asm.Advice;
import org.jspecify.annotations.Nullable;

/**
 * The code that Byte Buddy copies into a pool's methods. It goes into class files of any age, so it
 * may hold no lambda, string concatenation or class literal.
 */
final class AdviceTemplates {
  private AdviceTemplates() {}

  /** The pool; null if it must be found from the object. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Pool {}

  /** The object that the method acts on, or null. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Subject {}

  @Retention(RetentionPolicy.RUNTIME)
  @interface Type {}

  /** One of the constants of {@link RareHooks}. */
  @Retention(RetentionPolicy.RUNTIME)
  @interface Action {}

  @SuppressWarnings("UnusedVariable") // A write to an advice's local is read by the exit advice.
  static final class Acquire {
    private Acquire() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable CallCounter enter(
        @Pool Object pool, @Type int type, @Advice.Local("outer") long outer) {
      CallCounter counter = Hooks.enter(pool, type);
      outer = Hooks.goInside(counter);
      return counter;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable CallCounter counter,
        @Advice.Local("outer") long outer,
        @Subject @Nullable Object object) {
      Hooks.acquired(counter, outer, object);
    }
  }

  @SuppressWarnings("UnusedVariable")
  static final class Release {
    private Release() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static @Nullable CallCounter enter(
        @Pool @Nullable Object pool,
        @Type int type,
        @Subject @Nullable Object object,
        @Advice.Local("outer") long outer) {
      CallCounter counter = Hooks.releasing(pool, type, object);
      outer = Hooks.goInside(counter);
      return counter;
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Advice.Enter @Nullable CallCounter counter,
        @Advice.Local("outer") long outer,
        @Subject @Nullable Object object,
        @Advice.Thrown @Nullable Throwable thrown) {
      Hooks.released(counter, outer, object, thrown);
    }
  }

  @SuppressWarnings("UnusedVariable")
  static final class Rare {
    private Rare() {}

    @Advice.OnMethodEnter(suppress = Throwable.class)
    static long enter(
        @Action int action,
        @Type int type,
        @Pool @Nullable Object pool,
        @Subject @Nullable Object subject,
        @Advice.Local("thread") ThreadState thread) {
      thread = ThreadState.current();
      return RareHooks.enter(thread, action, type, pool, subject);
    }

    @Advice.OnMethodExit(onThrowable = Throwable.class, suppress = Throwable.class)
    static void exit(
        @Action int action,
        @Type int type,
        @Pool @Nullable Object pool,
        @Subject @Nullable Object subject,
        @Advice.Enter long entered,
        @Advice.Local("thread") ThreadState thread,
        @Advice.Thrown @Nullable Throwable thrown) {
      RareHooks.exit(thread, action, type, pool, subject, entered, thrown);
    }
  }
}
