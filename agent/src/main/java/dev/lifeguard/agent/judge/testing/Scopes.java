package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.judge.testing.Scope.Phase;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Decides which scope the current thread works for. Callers hold its lock, which guards all scopes.
 *
 * <p>On JUnit's threads that is certain. Any other thread gets a scope of its own, which a test
 * takes over as it ends if no other test ran beside it, or if it started the thread and the thread
 * has ended. The rest is judged for the class, so that no test fails for what another did.
 */
final class Scopes {
  private record OtherThread(Thread thread, @Nullable Scope startedIn, Scope scope) {
    boolean wasStartedBy(Scope test) {
      return startedIn != null && startedIn.testOrSelf() == test;
    }

    boolean ranOnlyDuring(Scope test) {
      return scope.concurrent.stream().allMatch(other -> other.testOrSelf() == test);
    }
  }

  /** Without dynamic tests, whose factories are here. */
  private final List<Scope> running = new ArrayList<>();

  private final IdentityHashMap<Thread, OtherThread> otherThreads = new IdentityHashMap<>();
  private Scope betweenTests = newBetweenTests();

  void begin(Scope scope) {
    ThreadContext context = ThreadContext.ofRunner();
    scope.outer = context.open;
    context.open = scope;
    if (scope.phase != Phase.DYNAMIC_TEST) {
      running.add(scope);
    }
  }

  void end(Scope scope) {
    ThreadContext.ofRunner().open = scope.outer;
    scope.outer = null;
    scope.ended = true;
    running.remove(scope);
    otherThreads.values().removeIf(other -> handOver(other, scope));
  }

  /** Whether nothing is running, apart from the factory of this dynamic test. */
  boolean isAlone(Scope ended) {
    return running.isEmpty() || (running.size() == 1 && running.get(0) == ended.test);
  }

  List<Scope> running() {
    return running;
  }

  /** The scope that JUnit is running on the current thread, or null. */
  @Nullable Scope own() {
    ThreadContext context = ThreadContext.current();
    Scope scope =
        switch (context.role()) {
          case RUNNER -> context.open;
          case TIMEOUT -> context.startedIn;
          case OTHER -> null;
        };
    return scope == null || scope.ended ? null : scope;
  }

  /** The scope that must release what the current thread acquires, or null if none must. */
  @Nullable Scope forObjects() {
    Scope own = own();
    if (own != null) {
      return own.phase == Phase.FIXTURE ? null : own.testOrSelf();
    }
    return ThreadContext.current().servesClass ? null : ofOtherThread();
  }

  Scope forFaults() {
    Scope own = own();
    Scope scope = own != null ? own : ofOtherThread();
    return scope != null ? scope : betweenTests;
  }

  List<AcquiredObject> allUnreleased() {
    List<AcquiredObject> objects = new ArrayList<>();
    running.forEach(scope -> objects.addAll(scope.unreleased()));
    otherThreads.values().forEach(other -> objects.addAll(other.scope().unreleased()));
    return objects;
  }

  /** The test's objects that another thread may yet release. */
  List<AcquiredObject> mayStillComeBack(Scope test) {
    List<AcquiredObject> objects =
        new ArrayList<>(ThreadContext.anyThreadStarted ? test.unreleased() : List.of());
    for (OtherThread other : otherThreads.values()) {
      if (other.thread().isAlive() && (other.wasStartedBy(test) || other.ranOnlyDuring(test))) {
        objects.addAll(other.scope().unreleased());
      }
    }
    return objects;
  }

  /** Removes the scopes that no test has taken over, and that none still can. */
  List<Scope> takeUnclaimed() {
    List<Scope> unclaimed = new ArrayList<>(List.of(betweenTests));
    betweenTests = newBetweenTests();
    otherThreads
        .values()
        .removeIf(
            other ->
                other.scope().concurrent.stream().allMatch(scope -> scope.testOrSelf().ended)
                    && unclaimed.add(other.scope()));
    return unclaimed;
  }

  private @Nullable Scope ofOtherThread() {
    ThreadContext context = ThreadContext.current();
    if (context.role() != ThreadContext.Role.OTHER || running.isEmpty()) {
      return null;
    }
    Thread thread = Thread.currentThread();
    OtherThread other = otherThreads.get(thread);
    if (other == null) {
      Scope scope = new Scope(Phase.THREAD, "on thread \"" + Text.plain(thread.getName()) + '"');
      other = new OtherThread(thread, context.startedIn, scope);
      otherThreads.put(thread, other);
    }
    for (int i = 0; i < running.size(); i++) {
      other.scope().concurrent.add(running.get(i));
    }
    return other.scope();
  }

  /** Returns whether the thread's scope is empty afterwards. */
  private static boolean handOver(OtherThread other, Scope ended) {
    if (other.ranOnlyDuring(ended) || (other.wasStartedBy(ended) && !other.thread().isAlive())) {
      ended.absorb(other.scope());
    }
    return other.scope().faults.isEmpty() && other.scope().unreleased().isEmpty();
  }

  private static Scope newBetweenTests() {
    return new Scope(Phase.THREAD, "outside any test");
  }
}
