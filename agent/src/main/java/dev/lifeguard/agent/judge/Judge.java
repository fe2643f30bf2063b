package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.UnwovenCallListener;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.counters.LedgerListener;
import dev.lifeguard.agent.ledger.counters.Misuse;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolOrigin;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.threads.ThreadVisit;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Receives the ledger's callbacks, and passes each to the class that turns it into an event or a
 * finding.
 */
public final class Judge implements LedgerListener {
  public final ReportedPools pools;
  public final Findings findings;

  public final EvidenceCollector evidence;
  public final Exemptions exemptions;
  public final LeakChecks leaks;
  public volatile @Nullable StrictChecks strict;

  private final UnwovenCallListener unwovenCalls;
  private final PoolCatalog catalog;
  private final CoverageNotes notes;
  private final PoolCreationSiteFinder creationSites;
  private final MisuseJudge misuse;
  private final DisposableJudge disposables;
  private final ReferenceJudge references;
  private final ThreadJudge threads;

  private final LedgerScan scan;
  private final OperationSampler events;

  private final RateLimiter siteWalks = new RateLimiter(20_000, 200);
  private final RateLimiter originWalks = new RateLimiter(20_000, 1_000);
  private volatile boolean sawPool;

  public Judge(
      Catalog registered,
      UnwovenCallListener unwovenCalls,
      ToLongFunction<Object> sizeOf,
      Function<String, byte @Nullable []> classFiles,
      Consumer<Finding> faults,
      OperationListener operations,
      boolean everyOperation,
      HeldLockFinder locks,
      Function<Judge, LeakChecks> leakChecks) {
    this.unwovenCalls = unwovenCalls;
    events = new OperationSampler(operations, registered.sites(), everyOperation);
    catalog = registered.pools();
    notes = registered.notes();
    evidence = new EvidenceCollector(registered.sites());
    creationSites = new PoolCreationSiteFinder(registered.sites(), evidence.stack);
    pools = new ReportedPools(catalog, notes, sizeOf, classFiles);
    exemptions = new Exemptions(catalog, notes);
    // Printing a fault waits for JFR to start, so its event comes second.
    findings = new Findings(notes, faults.andThen(events::faultFound));
    misuse = new MisuseJudge(pools, findings, evidence);
    disposables = new DisposableJudge(findings, evidence, siteWalks);
    references = new ReferenceJudge(findings, evidence);
    threads = new ThreadJudge(findings, evidence, locks);
    scan = new LedgerScan(pools, exemptions, notes);
    leaks = leakChecks.apply(this);
  }

  /** Whether any pool has been used. */
  public boolean sawPool() {
    return sawPool;
  }

  /** Brings the pools' figures and the leak verdicts up to date. One thread at a time. */
  public void scan(boolean last) {
    if (last) {
      leaks.checkAtExit();
    }
    scan.take(last);
    sawPool |= !pools.reported().isEmpty();
    findings.revise(leaks.findings());
    for (ReportedPool pool : pools.all()) {
      pool.earlySamples.setLost(pool.totals.lost);
    }
  }

  /** The pool under which these counters are reported, or null if it gets no findings. */
  public @Nullable ReportedPool judgedPool(PoolCounters poolCounters) {
    boolean judged = poolCounters.pool.confirmed() && exemptions.isJudged(poolCounters.pool);
    return judged ? pools.of(poolCounters, null) : null;
  }

  /** The game's line that last used the object. Only the strict level knows it. */
  public @Nullable Site lastUse(ObjectState state) {
    StrictChecks level = strict;
    return level == null ? null : level.lastUse(state);
  }

  public void secondPassed() {
    threads.secondPassed();
    events.secondPassed();
    siteWalks.secondPassed();
    originWalks.secondPassed();
    Ledger.retryUnknownSites();
    StrictChecks level = strict;
    if (level != null) {
      level.secondPassed();
    }
  }

  @Override
  public @Nullable PoolOrigin originOf(PoolType type, Object pool, boolean withLine) {
    if (type.referenceCounted || !StackHeadroom.allowsReporting()) {
      return null;
    }
    return creationSites.of(
        catalog.get(type), pool, withLine && (!type.discovered || originWalks.tryAcquire()));
  }

  @Override
  public int findSite(WatchedPool pool) {
    if (!siteWalks.tryAcquire() || !StackHeadroom.allowsReporting()) {
      return SiteRegistry.UNKNOWN;
    }
    EvidenceCollector.PoolCall call = evidence.callInProgress(catalog.get(pool.type));
    if (call.releasesAll()) {
      pool.releasedAll = true;
    }
    StackFrame caller = call.caller();
    if (caller != null && pool.confirmed()) {
      unwovenCalls.called(caller, pool.type.discovered);
    }
    return evidence.stack.siteOf(caller);
  }

  @Override
  public int findSiteOfDisposable(PoolType type) {
    return disposables.findSite(type);
  }

  @Override
  public void usedAfterDispose(PoolCounters poolCounters, ObjectState state) {
    StrictChecks level = strict;
    if (level != null
        && !level.isInsidePool()
        && exemptions.isJudged(poolCounters.pool)
        && StackHeadroom.allowsReporting()) {
      disposables.usedAfterDispose(pools.of(poolCounters, null), state);
    }
  }

  @Override
  public List<Object> heldLocks(WatchedPool pool, int site) {
    return StackHeadroom.allowsReporting() ? threads.heldLocks(pool, site) : List.of();
  }

  @Override
  public @Nullable ThreadVisit describeCall(WatchedPool pool, int site) {
    return StackHeadroom.allowsReporting() ? threads.describeCall(pool, site) : null;
  }

  @Override
  public void firstUse(PoolCounters poolCounters, Object object) {
    if (poolCounters.pool.confirmed()) {
      sawPool = true;
      if (StackHeadroom.allowsReporting()) {
        threads.firstUse(pools.of(poolCounters, object), poolCounters.pool);
      }
    }
  }

  @Override
  public void confirmed(WatchedPool pool) {
    sawPool = true;
    if (pool.origin instanceof PoolCreationSite creationSite) {
      findings.release(creationSite);
    }
  }

  @Override
  public boolean acquired(
      PoolCounters poolCounters, int site, Object object, ObjectState state, long count) {
    TestListener tests = findings.tests;
    if (tests != null) {
      // A test is checked for each of its objects, so no acquire or release may be skipped.
      poolCounters.reportNextAcquires();
      tests.acquired(poolCounters, site, object, state);
    }
    return judgeAcquire(poolCounters, site, object, state, count) || tests != null;
  }

  private boolean judgeAcquire(
      PoolCounters poolCounters, int site, Object object, ObjectState state, long count) {
    StrictChecks level = strict;
    if (level != null && poolCounters.pool.type.hasIdleObjects()) {
      try {
        level.acquired(poolCounters, site, object);
      } catch (StackOverflowError missed) {
        // The strict level then checks less on this one use of the object.
      }
    }
    boolean first = !evidence.hasAcquireStack(site);
    if (isFirstTime(first, poolCounters) && !StackHeadroom.allowsReporting()) {
      return false;
    }
    if (first) {
      evidence.keepAcquireStack(site);
    }
    if (!poolCounters.pool.confirmed()) {
      return false;
    }
    ReportedPool pool = pools.of(poolCounters, object);
    pool.naming.acquiredAt(evidence.sites.get(site));
    pool.disposables.created(site, object);
    pool.earlySamples.acquired(poolCounters);
    boolean sampled = events.acquired(pool, site, object, count);
    return leaks.acquired(poolCounters, pool, site, state) || sampled;
  }

  /** What is done for the first time may load classes, and so needs much more stack. */
  private static boolean isFirstTime(boolean atSite, PoolCounters poolCounters) {
    return atSite || (poolCounters.pool.confirmed() && poolCounters.reportedAs == 0);
  }

  @Override
  public void released(
      PoolCounters poolCounters, int site, Object object, ObjectState state, long count) {
    TestListener tests = findings.tests;
    if (tests != null) {
      tests.released(poolCounters, object);
    }
    StrictChecks level = strict;
    if (level != null && poolCounters.pool.type.hasIdleObjects()) {
      try {
        level.released(poolCounters, site, object);
      } catch (StackOverflowError missed) {
        // The strict level then checks less on this one use of the object.
      }
    }
    if (poolCounters.pool.confirmed()
        && (!isFirstTime(events.isFirstRelease(site), poolCounters)
            || StackHeadroom.allowsReporting())) {
      ReportedPool pool = pools.of(poolCounters, object);
      if (pool.isDisposable()) {
        disposables.disposed(pool, state, site);
      }
      leaks.released(site, state);
      events.released(pool, site, object, count);
    }
  }

  @Override
  public void swept(PoolCounters poolCounters, long objects, long nanos) {
    if (poolCounters.pool.confirmed()
        && (!isFirstTime(false, poolCounters) || StackHeadroom.allowsReporting())) {
      events.swept(pools.of(poolCounters, null), objects, nanos);
    }
  }

  @Override
  public void misused(
      Misuse kind,
      PoolCounters poolCounters,
      ObjectState state,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable PoolCounters from) {
    if (exemptions.isCheckedForMisuse(poolCounters.pool)
        && (from == null || exemptions.isCheckedForMisuse(from.pool))) {
      if (poolCounters.pool.type.disposable) {
        disposables.disposedTwice(pools.of(poolCounters, null), state, site, releasedAt);
      } else {
        misuse.misused(kind, poolCounters, state, site, releasedAt, acquiredAt, from);
        TestListener tests = findings.tests;
        if (tests != null && kind == Misuse.DOUBLE_RELEASE) {
          tests.releasedTwice(poolCounters, state);
        }
      }
    }
  }

  @Override
  public void releasedTooOften(PoolCounters poolCounters, CountedState state, int site) {
    if (exemptions.isJudged(poolCounters.pool) && StackHeadroom.allowsReporting()) {
      references.releasedTooOften(pools.of(poolCounters, null), state, site);
    }
  }

  @Override
  public void usedWithoutReference(PoolCounters poolCounters, CountedState state, int site) {
    if (strict != null
        && exemptions.isJudged(poolCounters.pool)
        && StackHeadroom.allowsReporting()) {
      references.usedWithoutReference(pools.of(poolCounters, null), state, site);
    }
  }

  @Override
  public void sharedAfterDoubleRelease(ObjectState state, int site) {
    misuse.sharedAfterDoubleRelease(state, site);
  }

  @Override
  public void exhausted(PoolCounters poolCounters, int site, int acquiredAt, int held) {
    if (StackHeadroom.allowsReporting()) {
      misuse.exhausted(poolCounters, site, acquiredAt, held);
    }
  }

  @Override
  public void overlapped(WatchedPool pool, int site, @Nullable String otherThread, int otherSite) {
    if (!StackHeadroom.allowsReporting() || exemptions.mayBeNoPool(pool)) {
      return;
    }
    PoolCounters poolCounters = pool.firstCounters();
    threads.overlapped(
        poolCounters == null ? null : pools.of(poolCounters, null),
        pool,
        site,
        otherThread,
        otherSite);
  }

  @Override
  public void tookTurns(
      WatchedPool pool, String visitor, int visitorSite, @Nullable String visitorStack, int site) {
    PoolCounters poolCounters = pool.firstCounters();
    if (poolCounters != null && StackHeadroom.allowsReporting() && !exemptions.mayBeNoPool(pool)) {
      threads.tookTurns(
          pools.of(poolCounters, null), pool, visitor, visitorSite, visitorStack, site);
    }
  }

  @Override
  public void tooManyPools(int limit) {
    notes.addBlockingCheck(
        "The limit of "
            + Text.count(limit, "live pool object")
            + " was reached; later ones were not counted.");
  }
}
