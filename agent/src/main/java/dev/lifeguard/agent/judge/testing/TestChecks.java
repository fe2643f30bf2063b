package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.heap.ClassLayouts;
import dev.lifeguard.agent.judge.AcceptedFindings;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.testing.Scope.Phase;
import dev.lifeguard.agent.judge.testing.TestVerdicts.Charges;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.record.events.BoundedWait;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the JUnit extension calls. The extension is in another class loader, so it finds these
 * methods by the names in its {@code AgentApi}, which documents them, and they use only JDK types.
 */
public final class TestChecks {
  /** How long a test's end waits for another thread that is about to release its objects. */
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

  private final Scopes scopes = new Scopes();
  private final PoolRepairs repairs = new PoolRepairs();
  private final Set<String> printedNotes = ConcurrentHashMap.newKeySet();
  private final CoverageNotes notes;

  private final TestVerdicts verdicts;
  private final Supplier<@Nullable String> whyStopped;

  public TestChecks(
      Judge judge,
      AcceptedFindings accepted,
      CoverageNotes notes,
      ClassLayouts layouts,
      IntSupplier loadedClasses,
      Supplier<@Nullable String> whyStopped) {
    this.notes = notes;
    this.whyStopped = whyStopped;

    verdicts = new TestVerdicts(judge.findings, accepted, new UnreleasedObjects(judge, notes));
    judge.findings.tests = new TestRecorder(scopes, repairs, layouts, loadedClasses);
    Ledger.allCounters().forEach(PoolCounters::reportNextAcquires);
  }

  public void beginClass() {
    ThreadContext.ofRunner();
  }

  public Object beginFixture(String name, Predicate<String> allows) {
    return begin(new Scope(Phase.FIXTURE, name, type -> true, allows));
  }

  public Object beginConstructor(String name) {
    Scope open = ThreadContext.ofRunner().open;
    // With two instances of the extension, each wraps the same call.
    return open != null && open.phase == Phase.CONSTRUCTOR
        ? open
        : begin(new Scope(Phase.CONSTRUCTOR, name));
  }

  public void endConstructor(Object ending, @Nullable Object instance) {
    Scope scope = (Scope) ending;
    synchronized (scopes) {
      if (!scope.ended) {
        scopes.end(scope);
        ThreadContext.ofRunner().constructed.put(instance == null ? scope : instance, scope);
      }
    }
  }

  public Object beginTest(
      String name, List<Object> instances, Predicate<Class<?>> keeps, Predicate<String> allows) {
    Scope test = new Scope(Phase.TEST, name, keeps, allows);
    ThreadContext context = ThreadContext.ofRunner();
    synchronized (scopes) {
      for (Object instance : instances) {
        Scope constructor = context.constructed.remove(instance);
        if (constructor != null) {
          constructor.test = test;
          test.absorb(constructor);
        }
      }
      // These were made for tests that turned out to be disabled.
      context.constructed.values().forEach(Scope::clear);
      context.constructed.clear();
    }
    return begin(test);
  }

  public Object beginDynamicTest(String name, Object factory) {
    Scope test = (Scope) factory;
    Scope scope = new Scope(Phase.DYNAMIC_TEST, name, test.keeps, test.allows);
    scope.test = test;
    return begin(scope);
  }

  public @Nullable AssertionError end(Object ending, boolean completed) {
    Scope scope = (Scope) ending;
    if (completed && scope.phase == Phase.TEST && awaitsOtherThreads(scope)) {
      BoundedWait.until(() -> !awaitsOtherThreads(scope), GRACE_NANOS);
    }
    Charges charges;
    synchronized (scopes) {
      scopes.end(scope);
      charges = Charges.takeFrom(scope);
      if (scopes.isAlone(scope)) {
        repairs.run();
      }
    }
    AssertionError failure = verdicts.judge(charges, completed);
    printNewNotes();
    String stopped = failure == null ? whyStopped.get() : null;
    return stopped == null
        ? failure
        : new AssertionError("[lifeguard] This test was not checked. " + stopped);
  }

  public @Nullable AssertionError endClass() {
    List<Charges> unclaimed;
    synchronized (scopes) {
      unclaimed = scopes.takeUnclaimed().stream().map(Charges::takeFrom).toList();
    }
    AssertionError first = null;
    for (Charges charges : unclaimed) {
      AssertionError failure = verdicts.judge(charges, true);
      if (first == null) {
        first = failure;
      } else if (failure != null) {
        first.addSuppressed(failure);
      }
    }
    return first;
  }

  private Scope begin(Scope scope) {
    synchronized (scopes) {
      scopes.begin(scope);
    }
    return scope;
  }

  private boolean awaitsOtherThreads(Scope test) {
    List<AcquiredObject> objects;
    synchronized (scopes) {
      objects = scopes.mayStillComeBack(test);
    }
    return !verdicts.leaks(new Charges(test, List.of(), objects, List.of(test))).isEmpty();
  }

  /** Through {@code System.err}, which build tools and IDEs show with the test. */
  private void printNewNotes() {
    for (String note : notes.all()) {
      if (printedNotes.add(note)) {
        System.err.println("[lifeguard] " + note);
      }
    }
  }
}
