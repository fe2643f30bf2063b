package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.threads.ThreadVisit;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the cross-thread finding for a pool that is not thread-safe. A pool gets one finding, its
 * worst.
 */
final class ThreadJudge {

  private static final String DAMAGE =
      "can corrupt its idle list or hand one object to both, which crashes rarely and somewhere else.";

  private record Overlap(
      ThreadVisit call, String thread, @Nullable String otherThread, @Nullable Site otherSite) {}

  private final Map<WatchedPool, Overlap> early = Collections.synchronizedMap(new WeakHashMap<>());
  private final RateLimiter lockSearches = new RateLimiter(500, 10);
  private final HeldLockFinder locks;
  private final Findings findings;
  private final EvidenceCollector evidence;

  ThreadJudge(Findings findings, EvidenceCollector evidence, HeldLockFinder locks) {
    this.locks = locks;
    this.findings = findings;
    this.evidence = evidence;
  }

  void secondPassed() {
    lockSearches.secondPassed();
  }

  /** A library's shared pools are few, and a missed lock there would be a false warning. */
  List<Object> heldLocks(WatchedPool pool, int site) {
    boolean shared = pool.origin instanceof PoolCreationSite made && made.shared;
    return shared || lockSearches.tryAcquire()
        ? Privileged.get(() -> locks.find(site, shared))
        : List.of();
  }

  ThreadVisit describeCall(WatchedPool pool, int site) {
    return new ThreadVisit(evidence.faultySite(pool, site), evidence.stack.text());
  }

  /** The pool is null while its first object is still being made, since it has no type yet. */
  void overlapped(
      @Nullable ReportedPool pool,
      WatchedPool watched,
      int site,
      @Nullable String other,
      int otherSite) {
    Finding finding = pool == null ? null : open(pool, Severity.ERROR);
    if (pool != null && finding == null) {
      return;
    }
    Overlap overlap =
        new Overlap(
            describeCall(watched, site),
            EvidenceCollector.threadName(),
            other == null ? null : EvidenceCollector.threadName(other),
            evidence.sites.get(otherSite));
    if (finding == null) {
      early.put(watched, overlap);
    } else {
      finding.duringFaultyCall = true;
      report(finding, watched, overlap);
    }
  }

  void firstUse(ReportedPool pool, WatchedPool watched) {
    Overlap overlap = early.isEmpty() ? null : early.remove(watched);
    Finding finding = overlap == null ? null : open(pool, Severity.ERROR);
    if (overlap != null && finding != null) {
      report(finding, watched, overlap);
    }
  }

  private void report(Finding finding, WatchedPool watched, Overlap overlap) {
    finding.stack = overlap.call().stack();
    finding.threadName = overlap.thread();
    finding.otherThreadName = overlap.otherThread();
    finding.summary =
        "thread \""
            + overlap.thread()
            + "\" entered "
            + finding.pool.name()
            + " while "
            + (overlap.otherThread() == null
                ? "another thread"
                : "thread \"" + overlap.otherThread() + '"')
            + " was inside";
    finding.effect = "The pool is not thread-safe. Two threads at once " + DAMAGE;
    finding.remedy = remedy(finding.pool);
    finding.at = new Line("second thread at", evidence.sites.get(overlap.call().site()));
    finding.otherAt = new Line("first thread at", overlap.otherSite());
    findings.addObserved(finding, !watched.confirmed());
  }

  void tookTurns(
      ReportedPool pool,
      WatchedPool watched,
      String visitor,
      int visitorSite,
      @Nullable String visitorStack,
      int site) {
    Finding finding = open(pool, pool.creationSite.shared ? Severity.WARNING : Severity.INFO);
    if (finding == null) {
      return;
    }
    finding.threadName = EvidenceCollector.threadName(visitor);
    finding.otherThreadName = EvidenceCollector.threadName();
    finding.stack = visitorStack;
    finding.summary =
        "thread \""
            + finding.threadName
            + "\" used "
            + pool.name()
            + " between two uses by thread \""
            + finding.otherThreadName
            + '"';
    finding.effect =
        (pool.creationSite.shared
                ? "The library shares this pool with all its users and does not lock it."
                : "No lock was seen around both uses. That is safe if the game orders them in another way.")
            + " Two threads at once "
            + DAMAGE;
    finding.remedy = remedy(pool);
    finding.at = new Line("second thread at", evidence.sites.get(visitorSite));
    finding.otherAt =
        new Line(
            "first thread at",
            site == SiteRegistry.UNKNOWN ? null : evidence.faultyCall(watched, site));
    findings.addObserved(finding, !watched.confirmed());
  }

  /** A new finding to fill in, or null if this only repeats one. */
  private @Nullable Finding open(ReportedPool pool, Severity severity) {
    if (pool.threadFindingId == null) {
      pool.threadFindingId = Finding.idOf(FindingKind.CROSS_THREAD, pool, pool.creationSite.key());
    }
    if (findings.repeat(pool.threadFindingId, severity) != null) {
      return null;
    }
    Finding finding = new Finding(FindingKind.CROSS_THREAD, pool.threadFindingId, pool);
    finding.severity = severity;
    return finding;
  }

  private static String remedy(ReportedPool pool) {
    return pool.creationSite.shared
        ? "Do this work on the game's main thread; in libGDX, hand it over with Gdx.app.postRunnable. Or put one lock around every use."
        : "Use the pool from one thread, give each thread its own, or put one lock around every use.";
  }
}
