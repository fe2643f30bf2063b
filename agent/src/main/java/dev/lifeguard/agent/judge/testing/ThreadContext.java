package dev.lifeguard.agent.judge.testing;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One thread's part in a test run: whether JUnit runs tests on it, and in which scope it was made.
 */
final class ThreadContext {
  private static final InheritableThreadLocal<ThreadContext> CURRENT =
      new InheritableThreadLocal<>() {
        @Override
        protected ThreadContext initialValue() {
          return new ThreadContext(null, false);
        }

        @Override
        protected ThreadContext childValue(ThreadContext parent) {
          anyThreadStarted = true;
          Scope open = parent.open;
          return parent.role == Role.RUNNER
              ? new ThreadContext(open, open == null || open.phase == Scope.Phase.FIXTURE)
              : new ThreadContext(parent.startedIn, parent.servesClass);
        }
      };

  /** Whether the tests have started a thread, to which they may hand objects. */
  static volatile boolean anyThreadStarted;

  enum Role {
    /** JUnit runs tests on it. */
    RUNNER,
    /** JUnit has started it to run a part of one test under a time limit. */
    TIMEOUT,
    /** The game's, or the test's own. */
    OTHER
  }

  /** The scope that was open when this thread, or the one that made it, was made. */
  final @Nullable Scope startedIn;

  /** It was made outside any test, as a game loop is in {@code @BeforeAll}. */
  final boolean servesClass;

  /** On a runner: the innermost scope. */
  @Nullable Scope open;

  /** On a runner: the scopes of the constructors since the last test, by the instance. */
  final IdentityHashMap<Object, Scope> constructed = new IdentityHashMap<>(2);

  private @Nullable Role role;

  private ThreadContext(@Nullable Scope startedIn, boolean servesClass) {
    this.startedIn = startedIn;
    this.servesClass = servesClass;
  }

  static ThreadContext current() {
    return CURRENT.get();
  }

  /** The current thread's context, when JUnit has called the extension on it. */
  static ThreadContext ofRunner() {
    ThreadContext context = current();
    context.role = Role.RUNNER;
    return context;
  }

  /** Only its own thread may ask. */
  Role role() {
    if (role == null) {
      if (Thread.currentThread().getName().startsWith("junit-timeout-thread")) {
        role = Role.TIMEOUT;
      } else {
        role = new CallStack().isInTestEngine() ? Role.RUNNER : Role.OTHER;
      }
    }
    return role;
  }
}
