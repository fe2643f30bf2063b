package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.judge.EvidenceCollector;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.QuarantineRefusal;
import dev.lifeguard.agent.ledger.strict.StrictListener;
import dev.lifeguard.agent.text.Text;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Receives the strict level's callbacks, and turns them into findings and notes. */
public final class StrictJudge implements StrictListener {
  public final GameFrameFinder frameFinder;

  private final Judge judge;
  private final CoverageNotes notes;
  private final UseAfterReleaseJudge uses;
  private final StaleStateJudge staleFields;
  private final PoolCallbackFinder callbacks;
  private final Set<ReportedPool> notedInvisible = ConcurrentHashMap.newKeySet();
  private final Set<ReportedPool> notedRefused = ConcurrentHashMap.newKeySet();

  public StrictJudge(
      Judge judge, EvidenceCollector evidence, ClassFacts classes, CoverageNotes notes) {
    this.judge = judge;
    this.notes = notes;
    frameFinder = new GameFrameFinder(evidence, classes);
    uses = new UseAfterReleaseJudge(judge, frameFinder, classes);
    staleFields = new StaleStateJudge(judge, frameFinder);
    callbacks = new PoolCallbackFinder(evidence.stack, classes);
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
  public boolean releasesItself(int site, Object object) {
    return frameFinder.releasesItself(site, object);
  }

  @Override
  public boolean callerCreates() {
    return frameFinder.poolIsCalledByItsLibrary();
  }

  @Override
  public void usedAfterRelease(
      ObjectLifecycle lifecycle,
      ProbeSite probe,
      @Nullable ProbeSite call,
      @Nullable String path,
      boolean harmless) {
    uses.judge(
        lifecycle,
        probe,
        call != null ? call : probe,
        path,
        harmless ? IdleUse.Circumstance.HARMLESS : IdleUse.Circumstance.ORDINARY);
  }

  @Override
  public boolean isInCallbackOfPool(ObjectLifecycle lifecycle, ProbeSite cause) {
    return callbacks.isInCallback(lifecycle, cause);
  }

  @Override
  public void resetAfterReuse(ObjectLifecycle lifecycle, ProbeSite probe, @Nullable String path) {
    uses.judge(lifecycle, probe, probe, path, IdleUse.Circumstance.RESET_AFTER_REUSE);
  }

  @Override
  public boolean readStale(
      ObjectLifecycle lifecycle, ProbeSite probe, @Nullable ProbeSite call, Stale stale) {
    return staleFields.judge(lifecycle, probe, call, stale);
  }

  @Override
  public void invisible(PoolCounters poolCounters, Class<?> type) {
    if (poolCounters.pool.confirmed() && notedInvisible.add(judge.pools.of(poolCounters, null))) {
      notes.add(
          "Use after release and stale state were not checked for "
              + Text.simpleName(type.getName())
              + " objects, whose fields are out of the agent's sight.");
    }
  }

  @Override
  public void notQuarantined(PoolCounters poolCounters, QuarantineRefusal refusal) {
    ReportedPool pool = judge.pools.of(poolCounters, null);
    if (notedRefused.add(pool)) {
      notes.add(pool.name() + " had no quarantine, because " + refusal.reason + '.');
    }
  }

  /** A finding with the lines that both kinds have, and the current stack. */
  static Finding newFinding(
      FindingKind kind,
      String key,
      ReportedPool pool,
      ObjectLifecycle lifecycle,
      EvidenceCollector evidence) {
    Finding finding = new Finding(kind, Finding.idOf(kind, pool, key), pool);
    finding.releasedAt = new Line("released at", evidence.sites.get(lifecycle.releasedAt));
    finding.acquiredAt = new Line("acquired at", evidence.sites.get(lifecycle.acquiredAt));
    finding.acquireStack = evidence.acquireStack(lifecycle.acquiredAt);
    evidence.addCall(finding);
    return finding;
  }
}
