package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.heap.GlobalRoots;
import dev.lifeguard.agent.heap.HeapAccess;
import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.Root;
import dev.lifeguard.agent.heap.StackRoots;
import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.LeakChecks;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.judge.releaseall.ReleaseAllFinder;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.performance.FrameCount;
import dev.lifeguard.agent.performance.OwnCollections;
import dev.lifeguard.agent.text.Text;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Decides when and on which thread the heap is checked for leaks, and hands out the findings. */
public final class LeakDetector implements LeakChecks {
  /** From a first missing path to the confirming collection takes this many more checks. */
  private static final int FOLLOW_UPS = 2;

  /** A follow-up waits this long at most for the game to acquire, and so to take a snapshot. */
  private static final long FOLLOW_UP_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(60);

  private static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(4);

  /** While checks run on the game's thread at least this often, the agent's thread runs none. */
  private static final long MIN_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** A search would take a core from a game that is loading, so it waits this long for a frame. */
  private static final long MAX_LOADING_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long LOCK_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(1);

  private final ReentrantLock lock = new ReentrantLock();
  private final long startNanos = System.nanoTime();
  private final SearchBudget budget = new SearchBudget(startNanos);
  private final StackRoots stacks = new StackRoots();
  private final SnapshotSchedule snapshots = new SnapshotSchedule();
  private final CoverageNotes notes;
  private final FrameCount frames;
  private final Checkpoints checkpoints;
  private final AcquireSamples samples;
  private final Histories histories;
  private final StagedSearch search;
  private final LeakCheck check;

  private long lastCheckNanos = startNanos - MIN_GAP_NANOS;
  private long progressAtLastCheck;
  private boolean sawProgress;

  private boolean heapTooLarge;
  private boolean finished;

  public LeakDetector(Catalog catalog, HeapAccess heap, Judge judge, FrameCount frames) {
    this.frames = frames;
    notes = catalog.notes();
    checkpoints = new Checkpoints(heap.fieldNames()::classCount, frames);
    samples = new AcquireSamples(catalog.sites(), judge.evidence.stack);
    histories =
        new Histories(
            catalog.sites(),
            notes,
            judge::judgedPool,
            new ReleaseAllFinder(catalog.sites().ownership, heap.loadedClasses()));
    IdleRetention retention = new IdleRetention(histories, heap.sizeOf());
    search =
        new StagedSearch(
            new HeapSearch(heap.layouts(), retention::isIdle),
            new GlobalRoots(heap.loadedClasses(), heap.fieldNames(), heap.layouts()),
            retention);
    check =
        new LeakCheck(
            histories,
            search,
            new ConfirmingCollection(OwnCollections::collectGarbage),
            samples,
            judge::lastUse,
            this::gameProgress,
            frames);
  }

  @Override
  public boolean acquired(PoolCounters counters, ReportedPool pool, int site, ObjectState state) {
    boolean followed = samples.acquired(site, state, pool.neverReturned);
    if (samples.wantsMore(site)) {
      counters.reportNextAcquires();
    }
    if (!pool.neverReturned && checkpoints.isDue(counters)) {
      runCheckpoint(counters);
    } else if (snapshots.isRequested() && snapshots.isDueInAcquire(currentThread())) {
      takeSnapshot();
    }
    return followed;
  }

  @Override
  public void released(int site, ObjectState state) {
    samples.released(site, state);
  }

  @Override
  public void frameEnded() {
    if (checkpoints.isDueAtFrameEnd() && anyInUse()) {
      runCheckpoint(null);
    } else if (snapshots.isRequested() && snapshots.isDueAtFrameEnd(currentThread())) {
      takeSnapshot();
    }
  }

  @Override
  public void checkInBackground() {
    if (frames.awaitsFirstFrame() && System.nanoTime() - startNanos < MAX_LOADING_NANOS) {
      return;
    }

    boolean followUp = checkIfDue(false);
    for (int round = 0; followUp && round < FOLLOW_UPS; round++) {
      long deadline = System.nanoTime() + FOLLOW_UP_WAIT_NANOS;
      do {
        LockSupport.parkNanos(POLL_NANOS);
      } while (System.nanoTime() - deadline < 0 && !gameHasMovedOn());
      followUp = checkIfDue(true);
    }
  }

  @Override
  public Map<String, Finding> findings() {
    lock.lock();
    try {
      return new LeakFindings(samples, heapTooLarge)
          .of(histories.lines(), search.retention.confirmed(), startNanos);
    } finally {
      lock.unlock();
    }
  }

  private static int currentThread() {
    return System.identityHashCode(Thread.currentThread());
  }

  private void takeSnapshot() {
    if (StackHeadroom.allowsReporting()) {
      Privileged.run(stacks::captureCurrentThread);
    }
  }

  /** With no pool, the thread has just ended a frame. */
  private void runCheckpoint(@Nullable PoolCounters acquiringFrom) {
    if (StackHeadroom.allowsReporting() && lockOnGameThread()) {
      try {
        SearchTrigger trigger = SearchTrigger.checkpoint(acquiringFrom);
        Privileged.run(() -> checkOnGameThread(trigger));
      } catch (VirtualMachineError noStackOrHeapLeft) {
        // The next checkpoint may have more room.
      } finally {
        lock.unlock();
      }
    }
  }

  /** The wait is bounded, and does not park, which would use up a permit that the game gave. */
  @SuppressWarnings("ThreadPriorityCheck")
  private boolean lockOnGameThread() {
    long start = System.nanoTime();
    long mark = OwnCost.beginExact();
    try {
      while (!lock.tryLock()) {
        if (System.nanoTime() - start > LOCK_TIMEOUT_NANOS) {
          checkpoints.end();
          return false;
        }
        Thread.yield();
      }
      return true;
    } finally {
      OwnCost.end(mark);
    }
  }

  private void checkOnGameThread(SearchTrigger trigger) {
    stacks.captureCurrentThread();
    LeakCheck.Result result = check.run(trigger, stacks.ofLiveThreads(), checkpoints.limit());
    checkpoints.searched(trigger.acquiringFrom(), result.work(), result.gaveUp());
    postponeCheckpoints(result);
    lastCheckNanos = result.gaveUp() ? lastCheckNanos : System.nanoTime();
  }

  /** A pool needs no checkpoint for the acquires that a search has found all in order. */
  private void postponeCheckpoints(LeakCheck.Result result) {
    for (PoolHistory pool : histories.pools) {
      if (!result.gaveUp() && !pool.hasSuspects()) {
        checkpoints.postpone(pool.counters, pool.totals.acquires);
      }
    }
  }

  /** Returns whether a follow-up is wanted. */
  private boolean checkIfDue(boolean followUp) {
    lock.lock();
    try {
      long start = System.nanoTime();
      boolean due =
          followUp || (start - lastCheckNanos >= MIN_GAP_NANOS && budget.allowsSearch(start));
      long progress = due ? gameProgress() : progressAtLastCheck;
      if (progress == progressAtLastCheck || Ledger.allCounters().isEmpty()) {
        return false;
      }
      if (!sawProgress) {
        // A game's first operations come while it loads, and checkpoints cover a short run.
        sawProgress = true;
        return false;
      }
      progressAtLastCheck = progress;
      finished = false;
      long provenBefore = histories.provenLines();
      LeakCheck.Result result = run(SearchTrigger.BACKGROUND, stacks.ofLiveThreads());

      postponeCheckpoints(result);
      budget.charge(System.nanoTime() - start, result.work());
      if (histories.provenLines() > provenBefore) {
        budget.refill();
      }
      if (result.wantsLocals()) {
        snapshots.request(result.hasSuspects());
        histories.pools.forEach(pool -> pool.counters.reportNextAcquires());
      } else {
        snapshots.cancel();
      }
      return result.hasSuspects();
    } finally {
      lock.unlock();
    }
  }

  private static boolean anyInUse() {
    for (PoolCounters pool : Ledger.allCounters()) {
      if (pool.inUse() > 0) {
        return true;
      }
    }
    return false;
  }

  /** Rises whenever the game draws a frame or uses a pool. */
  private long gameProgress() {
    long progress = frames.frames();
    for (PoolCounters pool : Ledger.allCounters()) {
      progress += 2 * pool.acquires() - pool.inUse();
    }
    return progress;
  }

  /** Whether each pool with suspects that was being acquired from has been so again. */
  private boolean gameHasMovedOn() {
    lock.lock();
    try {
      for (SiteHistory site : histories.sites) {
        if (site.sample.unreached.total() > 0
            && site.pool.acquiredSinceLastSearch
            && !site.pool.hasAcquiredSinceLastSearch()) {
          return false;
        }
      }
      return gameProgress() != progressAtLastCheck;
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void checkAtExit() {
    lock.lock();
    try {
      // A JVM may live on after main has returned, and end a second time.
      if (!finished || gameProgress() != progressAtLastCheck) {
        finish();
      }
    } finally {
      lock.unlock();
    }
  }

  private void finish() {
    finished = true;
    progressAtLastCheck = gameProgress();
    snapshots.cancel();
    if (anyInUse() || !search.retention.confirmed().isEmpty() || histories.anyVerdict()) {
      // A pooled object in a local variable was the current one then, and may have been lost since.
      run(SearchTrigger.EXIT, stacks.ofAllThreads(object -> Ledger.stateOf(object) == null));
    }
    search.heap.close();
    LeakFindings.notes(histories.lines()).forEach(notes::add);
  }

  private LeakCheck.Result run(SearchTrigger trigger, List<Root> locals) {
    LeakCheck.Result result = check.run(trigger, locals, StagedSearch.limit());
    if (result.gaveUp() && !heapTooLarge) {
      heapTooLarge = true;
      notes.add(
          "The heap was too large to search for leaks: it has over "
              + Text.number(StagedSearch.MAX_OBJECTS)
              + " objects, or too little free room. A leak was then found only if the JVM collected"
              + " its objects.");
    }
    return result;
  }
}
