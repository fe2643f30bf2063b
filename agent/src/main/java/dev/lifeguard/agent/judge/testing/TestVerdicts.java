package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.judge.AcceptedFindings;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.Findings;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Turns what was charged to a scope into its failure. */
final class TestVerdicts {
  private static final int MAX_FINDINGS = 10;
  private static final int MAX_TESTS_NAMED = 10;

  /** An ended scope's contents, which can be judged without the lock. */
  record Charges(
      Scope scope,
      List<Scope.Fault> faults,
      List<AcquiredObject> unreleased,
      List<Scope> suspects) {

    /** Empties the scope. The suspects of a thread are the tests that ran beside it. */
    static Charges takeFrom(Scope scope) {
      List<Scope> suspects =
          scope.phase == Scope.Phase.THREAD
              ? scope.concurrent.stream().map(Scope::testOrSelf).distinct().toList()
              : List.of(scope);
      Charges charges =
          new Charges(scope, List.copyOf(scope.faults.values()), scope.unreleased(), suspects);
      scope.clear();
      return charges;
    }

    boolean allows(FindingKind kind) {
      return suspects.stream().anyMatch(suspect -> suspect.allows.test(kind.id));
    }

    Predicate<Class<?>> keeps() {
      return type -> suspects.stream().anyMatch(suspect -> suspect.keeps.test(type));
    }
  }

  private final Findings findings;
  private final AcceptedFindings accepted;
  private final UnreleasedObjects unreleased;

  /** The name of the latest test that showed each double release. */
  private final Map<String, String> culprits = new ConcurrentHashMap<>();

  TestVerdicts(Findings findings, AcceptedFindings accepted, UnreleasedObjects unreleased) {
    this.findings = findings;
    this.accepted = accepted;
    this.unreleased = unreleased;
  }

  /**
   * Null if all is well. A test that did not run to its end is not asked for its objects, since it
   * never reached the lines that release them.
   */
  @Nullable AssertionError judge(Charges charges, boolean completed) {
    Map<String, @Nullable CallStack> problems = new LinkedHashMap<>();
    for (Scope.Fault fault : charges.faults()) {
      Finding finding = fault.finding();
      if (finding.kind == FindingKind.DOUBLE_RELEASE) {
        culprits.put(finding.id, charges.scope().name);
      }
      boolean isPool =
          !findings.isWaiting(finding.id) || EvidentPools.includes(finding.pool.creationSite);
      if (isPool && !charges.allows(finding.kind) && !accepted.accepts(finding)) {
        String caveat =
            fault.ownLines() ? "" : "\n  These lines are from its first occurrence in this run.";
        problems.put(describe(finding) + caveat, fault.stack());
      }
    }
    Finding earlier = charges.scope().harmedBy;
    if (completed) {
      leaks(charges).forEach(leak -> problems.put(describe(leak.finding()), leak.stack()));
    } else if (earlier != null && charges.faults().isEmpty()) {
      problems.put(
          "this test may have failed only because of a fault in "
              + culprits.getOrDefault(earlier.id, "earlier code")
              + ":\n"
              + earlier.describe(),
          null);
    }
    return problems.isEmpty() ? null : failure(charges, problems);
  }

  /** Each part of a disposable repeats the leak of its owner. */
  List<UnreleasedObjects.Leak> leaks(Charges charges) {
    List<AcquiredObject> objects = new ArrayList<>(charges.unreleased());
    // One cause gives one finding: an object that was sent astray is not also a leak.
    objects.removeIf(
        object -> object.state.holder == ObjectState.MULTI_OWNER && !charges.faults().isEmpty());
    if (objects.isEmpty() || charges.allows(FindingKind.LEAK)) {
      return List.of();
    }
    return unreleased.leaks(objects, charges.keeps()).stream()
        .filter(leak -> !accepted.accepts(leak.finding()))
        .toList();
  }

  private static String describe(Finding finding) {
    return finding.describe() + "\n  " + finding.remedy;
  }

  private static AssertionError failure(
      Charges charges, Map<String, @Nullable CallStack> problems) {
    List<String> parts = new ArrayList<>();
    problems.keySet().stream().limit(MAX_FINDINGS).forEach(it -> parts.add("[lifeguard] " + it));
    if (problems.size() > MAX_FINDINGS) {
      parts.add("[lifeguard] and " + (problems.size() - MAX_FINDINGS) + " more");
    }
    if (charges.scope().phase == Scope.Phase.THREAD) {
      parts.add("This happened " + charges.scope().name + during(charges.suspects()) + '.');
    }
    AssertionError failure = new AssertionError(String.join("\n", parts));
    CallStack first = problems.values().iterator().next();
    if (first != null) {
      failure.setStackTrace(first.frames());
    }
    return failure;
  }

  private static String during(List<Scope> suspects) {
    List<String> names = suspects.stream().map(scope -> scope.name).limit(MAX_TESTS_NAMED).toList();
    String more = suspects.size() > names.size() ? " and others" : "";
    return names.isEmpty()
        ? ""
        : ", while these ran in parallel: " + String.join(", ", names) + more;
  }
}
