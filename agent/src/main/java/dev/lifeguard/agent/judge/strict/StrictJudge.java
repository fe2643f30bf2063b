package dev.lifeguard.agent.judge.strict;

import static dev.lifeguard.agent.judge.FindingKind.STALE_STATE;
import static dev.lifeguard.agent.judge.FindingKind.USE_AFTER_RELEASE;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.EvidenceCollector;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.StrictListener;
import dev.lifeguard.agent.text.Text;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Judges uses after release and stale state. A fault that repeats costs only a count. */
public final class StrictJudge implements StrictListener {

  public final GameFrameFinder frameFinder;

  private final Judge judge;
  private final EvidenceCollector evidence;
  private final ClassFacts classes;
  private final CoverageNotes notes;
  private final Map<String, Use> uses = new ConcurrentHashMap<>();
  private final Map<ReportedPool, Map<String, String>> staleFields = new ConcurrentHashMap<>();
  private final Set<ReportedPool> noted = ConcurrentHashMap.newKeySet();

  /** One line's use of idle objects. It may hold several accesses, of which the first counts. */
  private static final class Use {
    final String fingerprint;
    final ProbeSite first;
    volatile @Nullable String path;
    volatile boolean located;

    Use(String fingerprint, ProbeSite first, @Nullable String path) {
      this.fingerprint = fingerprint;
      this.first = first;
      this.path = path;
    }
  }

  /** What an access was last found to be. With no use, it was none of this pool's faults. */
  private record Verdict(ReportedPool pool, @Nullable Use use) {}

  public StrictJudge(
      Judge judge, EvidenceCollector evidence, ClassFacts classes, CoverageNotes notes) {
    this.judge = judge;
    this.evidence = evidence;
    this.classes = classes;
    this.notes = notes;
    frameFinder = new GameFrameFinder(evidence);
  }

  @Override
  public boolean isJudged(WatchedPool pool) {
    return pool.confirmed() && judge.exemptions.isJudged(pool);
  }

  @Override
  public boolean releasedByLibrary(int site, Object object) {
    return frameFinder.releasedByLibrary(site, object);
  }

  @Override
  public boolean callerCreates() {
    return frameFinder.poolIsCalledByItsLibrary();
  }

  @Override
  public void usedAfterRelease(
      ObjectLifecycle lifecycle, ProbeSite probe, @Nullable ProbeSite call, @Nullable String path) {
    used(lifecycle, probe, call, path, false);
  }

  @Override
  public void overtaken(ObjectLifecycle lifecycle, ProbeSite probe, @Nullable String path) {
    used(lifecycle, probe, null, path, true);
  }

  @Override
  public boolean readStale(
      ObjectLifecycle lifecycle, ProbeSite probe, @Nullable ProbeSite call, Stale stale) {
    if (!judge.exemptions.isJudged(lifecycle.poolCounters.pool)) {
      return true;
    }
    Site walked = call == null && probe.method.library ? frameFinder.directCaller(probe) : null;
    if (call == null && probe.method.library && walked == null) {
      return false;
    }
    ReportedPool pool = judge.pools.of(lifecycle.poolCounters, null);
    String path = stale.path();
    Map<String, String> known =
        staleFields.computeIfAbsent(pool, unused -> new ConcurrentHashMap<>());
    String fingerprint = known.get(path);
    if (fingerprint != null) {
      judge.findings.repeat(fingerprint, Severity.WARNING);
      return true;
    }
    // The cause is the field that nothing resets, whichever line reads it first.
    Finding finding =
        begin(STALE_STATE, Finding.fingerprint(STALE_STATE, pool, path), pool, lifecycle);
    known.put(path, finding.fingerprint);
    finding.at =
        new Line(
            "read at", walked != null ? walked : frameFinder.lineOf(call != null ? call : probe));
    finding.otherAt = new Line("last user wrote at", frameFinder.siteOf(stale.writer()));
    StrictMessages.stale(finding, path, stale.value(), stale.freshValue());
    judge.findings.addObserved(finding, !lifecycle.poolCounters.pool.confirmed());
    return true;
  }

  @Override
  public void invisible(PoolCounters poolCounters, Class<?> type) {
    if (poolCounters.pool.confirmed() && noted.add(judge.pools.of(poolCounters, null))) {
      notes.add(
          "Use after release and stale state were not checked for "
              + Text.simpleName(type.getName())
              + " objects, whose fields are out of the agent's sight.");
    }
  }

  @Override
  public void notQuarantined(PoolCounters poolCounters) {
    ReportedPool pool = judge.pools.of(poolCounters, null);
    if (noted.add(pool)) {
      notes.add(
          pool.name
              + " had no quarantine, because setting its objects aside could have harmed the game.");
    }
  }

  private void used(
      ObjectLifecycle lifecycle,
      ProbeSite probe,
      @Nullable ProbeSite call,
      @Nullable String path,
      boolean overtaken) {
    WatchedPool watched = lifecycle.poolCounters.pool;
    if (!judge.exemptions.isJudged(watched) || watched.refersTo(null)) {
      return;
    }
    ReportedPool pool = judge.pools.of(lifecycle.poolCounters, null);
    ProbeSite cause = call != null ? call : probe;
    Verdict last =
        cause.notes instanceof Verdict verdict && verdict.pool() == pool ? verdict : null;
    Use use = last == null ? null : last.use();
    if (last == null || (use != null && frameFinder.shouldWalkAgain(cause))) {
      if (probe.use == ProbeSite.Use.READ && classes.isIdleFlag(watched.type, probe.name)) {
        probe.notes = new Verdict(pool, null);
        return;
      }
      Site at = frameFinder.lineOf(cause);
      String fingerprint = Finding.fingerprint(USE_AFTER_RELEASE, pool, Finding.keyOf(at));
      Use made = new Use(fingerprint, probe, path);
      use = uses.putIfAbsent(fingerprint, made);
      cause.notes = new Verdict(pool, use == null ? made : use);
      if (use == null) {
        Finding finding = begin(USE_AFTER_RELEASE, fingerprint, pool, lifecycle);
        StrictMessages.use(finding, at, cause, probe, path, overtaken);
        judge.findings.addObserved(finding, !watched.confirmed());
        addDetail(made, cause, probe, path);
        return;
      }
    }
    if (use != null && use.first == probe) {
      judge.findings.repeat(use.fingerprint, Severity.ERROR);
    } else if (use != null) {
      addDetail(use, cause, probe, path);
    }
  }

  /** A later access on the line, or below its call, may tell which field was meant, and where. */
  private void addDetail(Use use, ProbeSite cause, ProbeSite probe, @Nullable String path) {
    String known = use.path;
    if (path != null
        && (known == null || (path.startsWith(known) && path.startsWith(".", known.length())))) {
      use.path = path;
      judge.findings.amend(use.fingerprint, finding -> StrictMessages.refine(finding, probe, path));
    }
    if (!use.located && cause != probe && !probe.method.library) {
      use.located = true;
      Line inside = new Line("which touched it at", frameFinder.siteOf(probe));
      judge.findings.amend(use.fingerprint, finding -> finding.otherAt = inside);
    }
  }

  private Finding begin(
      FindingKind kind, String fingerprint, ReportedPool pool, ObjectLifecycle lifecycle) {
    Finding finding = new Finding(kind, fingerprint, pool);
    finding.releasedAt = new Line("released at", evidence.sites.get(lifecycle.releasedAt));
    finding.acquiredAt = new Line("acquired at", evidence.sites.get(lifecycle.acquiredAt));
    finding.acquireStack = evidence.acquireStack(lifecycle.acquiredAt);
    evidence.addCall(finding);
    return finding;
  }
}
