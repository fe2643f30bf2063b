package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;
import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.ObjectStates;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.objects.SearchMark;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counts of one pool; for a keyed pool, of one class of its objects. */
public final class PoolCounters {
  private static final int MIN_UNMERGED = 256;
  private static final int MAX_EXAMPLES = 64;

  /** A pool that has had this many more objects than it ever had in use keeps dropping them. */
  static final int MAX_SURPLUS_STATES = 1 << 16;

  public final WatchedPool pool;

  /** The class of its objects. Until one is acquired or released, that of what it first created. */
  public volatile PooledClass pooledClass;

  /** The id under which the listener reports these counts, or 0 until it has chosen one. */
  public volatile int reportedAs;

  /** {@link LedgerStatus#clock} when it last acquired. */
  public long lastActive;

  /** The pool that it last got an object from, if it is built on others. */
  public volatile @Nullable PoolCounters lender;

  /** Whether another pool is built on it. */
  public volatile boolean lends;

  public final int id;
  public final InUseCounter inUseCounter = new InUseCounter();

  private final List<CallCounts> callCounters = new ArrayList<>(2);
  private SiteCounters[] sites = {};
  private int mergeAt = MIN_UNMERGED;
  private boolean used;
  private int max;
  private long reportedAcquires;
  private long windowEnd = 64;
  private long created;
  private long discarded;
  private long swept;
  private long refused;
  private long invalidated;

  /** How many of its objects were given a state. Threads may lose each other's increments. */
  private long statesAdded;

  /** Objects in use whose state was dropped to save memory. */
  private long forgottenInUse;

  /** Whether that has ever happened, so that leaks may be undercounted. */
  public volatile boolean forgotObjects;

  /**
   * Whether the state of an idle object was dropped, so that a late double release may be missed.
   */
  public volatile boolean forgotIdleObjects;

  /** Objects that are known to be gone, but have not been collected yet. */
  private long awaitingCollection;

  private long vanished;

  PoolCounters(int id, WatchedPool pool, PooledClass pooledClass) {
    this.id = id;
    this.pool = pool;
    this.pooledClass = pooledClass;
    Object subject = pool.get();
    max = subject == null || pool.isGroup ? Integer.MAX_VALUE : pool.sizeReader.max(subject);
  }

  public boolean isBuiltOn(PoolCounters other) {
    return lender != null && other.lends && other != this;
  }

  /** The counters of its sites, in the order of their ids. */
  public synchronized SiteCounters[] sites() {
    return sites;
  }

  public synchronized SiteCounters site(int site) {
    int low = 0;
    for (int high = sites.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (sites[middle].site == site) {
        return sites[middle];
      } else if (sites[middle].site < site) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    SiteCounters[] grown = Arrays.copyOf(sites, sites.length + 1);
    System.arraycopy(sites, low, grown, low + 1, sites.length - low);
    grown[low] = new SiteCounters(site);
    sites = grown;
    return grown[low];
  }

  /** Adds up what the threads have counted, for the pool and for each site. */
  public synchronized PoolTotals read() {
    PoolTotals totals = new PoolTotals();
    mergeEndedThreads();
    for (SiteCounters siteCounters : sites) {
      siteCounters.acquires = siteCounters.mergedAcquires;
      siteCounters.releases = siteCounters.mergedReleases;
      siteCounters.handovers = siteCounters.mergedHandovers;
    }
    totals.discarded = discarded + vanished;
    for (CallCounts counter : callCounters) {
      counter.siteCounters.acquires += counter.acquires;
      counter.siteCounters.releases += counter.releases;
      counter.siteCounters.handovers += counter.handovers;
      totals.discarded += counter.discards;
    }
    for (SiteCounters siteCounters : sites) {
      totals.acquires += siteCounters.acquires;
      totals.releases += siteCounters.releases;
      totals.bytesInUse += siteCounters.bytesInUse + siteCounters.bytesCollected;
    }
    totals.created = createdSoFar();
    totals.swept = swept;
    totals.inUse = inUseCounter.inUse();
    totals.peakInUse = inUseCounter.peak();
    totals.recentPeakInUse = inUseCounter.recentPeak();
    totals.discardsExact = knowsDiscards();
    Object subject = pool.get();
    if (pool.isGroup) {
      // The sum over many pools says nothing about the size that one of them needs.
      totals.peakInUse = 0;
      totals.recentPeakInUse = 0;
    } else {
      // A pool that has been collected keeps the figures that it had.
      totals.idle = idle();
      max = subject == null ? max : pool.sizeReader.max(subject);
      totals.max = max == Integer.MAX_VALUE ? -1 : max;
    }
    return totals;
  }

  /** The exact number of acquires so far. */
  public synchronized long acquires() {
    long acquires = 0;
    for (SiteCounters siteCounters : sites) {
      acquires += siteCounters.mergedAcquires;
    }
    for (int i = 0; i < callCounters.size(); i++) {
      acquires += callCounters.get(i).acquires;
    }
    return acquires;
  }

  public long inUse() {
    return inUseCounter.inUse();
  }

  /** The idle objects now. Unlike {@link #read}, it allocates nothing. */
  public synchronized long idle() {
    Object subject = pool.get();
    int measured = subject == null ? PoolSizeReader.UNKNOWN : pool.idleIfOneClass(subject);
    return measured == PoolSizeReader.UNKNOWN ? idleByCount() : measured;
  }

  public synchronized long createdSoFar() {
    long total = created;
    for (int i = 0; i < callCounters.size(); i++) {
      total += callCounters.get(i).creates;
    }
    return total;
  }

  /** Whether it has been seen to discard, sweep or invalidate any object. */
  public synchronized boolean hasDroppedObjects() {
    long dropped = discarded + vanished + swept + invalidated;
    for (int i = 0; i < callCounters.size(); i++) {
      dropped += callCounters.get(i).discards;
    }
    return dropped > 0;
  }

  public long peakInUse() {
    return inUseCounter.peak();
  }

  /** The peak in use during each of the latest windows of acquires, the current one first. */
  public long[] recentPeaks() {
    return inUseCounter.windowPeaks();
  }

  /** Has the listener called at each site's next acquire, whether or not it is due. */
  public synchronized void reportNextAcquires() {
    for (int i = 0; i < callCounters.size(); i++) {
      callCounters.get(i).nextAcquireTick = 0;
    }
  }

  /** Stops counting for a pool that has been collected. */
  public void close() {
    REGISTRY.close(this);
  }

  public void register(CallCounts counter, Object object) {
    boolean first;
    synchronized (this) {
      // Threads may come and go by the million between two scans.
      if (callCounters.size() >= mergeAt) {
        mergeEndedThreads();
      }
      callCounters.add(counter);
      first = !used;
      used = true;
      pooledClass = first ? counter.pooledClass : pooledClass;
    }
    if (first) {
      STATUS.listener.firstUse(this, object);
    }
  }

  /** Threads may lose each other's steps here, which only slows the clock a little. */
  public void advance(long acquires) {
    reportedAcquires += acquires;

    lastActive = STATUS.clock += acquires;
    if (reportedAcquires >= windowEnd) {
      windowEnd = reportedAcquires + reportedAcquires / 4;
      inUseCounter.startWindow();
    }
  }

  /** Exact only while the listener is called for every operation. */
  public long acquiresSoFar() {
    return reportedAcquires;
  }

  /**
   * The objects that have come back so far, a little behind. Disposables may never come back, so
   * for them it counts acquires.
   */
  public long releasesSoFar() {
    return pool.type.disposable ? reportedAcquires : Math.max(0, reportedAcquires - inUse());
  }

  /** For the quarantine, which makes a pool create more than it would. */
  public synchronized void correctCreated(int change) {
    created += change;
  }

  synchronized long idleByCount() {
    if (!pool.type.hasIdleObjects()) {
      return 0;
    }
    long idle = created - discarded - vanished - swept - refused - invalidated;
    for (SiteCounters siteCounters : sites) {
      idle += siteCounters.mergedReleases - siteCounters.mergedAcquires;
    }
    for (int i = 0; i < callCounters.size(); i++) {
      CallCounts counter = callCounters.get(i);
      idle += counter.creates + counter.releases - counter.acquires - counter.discards;
    }
    return Math.max(0, idle);
  }

  /**
   * Counts an object that is seen for the first time, and says whether to keep its state for good.
   */
  public boolean addsLastingState() {
    boolean keepsDropping =
        ++statesAdded > MAX_SURPLUS_STATES
            && statesAdded > MAX_SURPLUS_STATES + inUseCounter.peak();
    return !pool.isGroup && !keepsDropping && ObjectStates.hasRoomForState();
  }

  synchronized void forgotObjectInUse() {
    forgottenInUse++;
    forgotObjects = true;
  }

  synchronized boolean hasForgottenInUse() {
    return forgottenInUse > 0;
  }

  /** Whether an unknown object that is released can be one that was forgotten while in use. */
  public synchronized boolean takeForgottenInUse() {
    boolean any = forgottenInUse > 0;
    forgottenInUse -= any ? 1 : 0;
    return any;
  }

  public synchronized void correctReleases(int site, int change) {
    site(site).mergedReleases += change;
  }

  public synchronized void created() {
    created++;
  }

  public synchronized void discarded() {
    discarded++;
  }

  /** The pool destroyed a broken object. */
  public synchronized void invalidated() {
    invalidated++;
  }

  public synchronized void swept(long objects) {
    swept += objects;
    awaitingCollection += objects;
  }

  /** A release was counted, but gave the pool no object. */
  public synchronized void refused() {
    refused++;
  }

  synchronized void collectedInUse(ObjectState state) {
    SiteCounters siteCounters = site(state.acquireSite());
    siteCounters.bytesCollected += state instanceof CountedState counted ? counted.bytes : 0;
    if (!state.mayLeak()) {
      return;
    }
    siteCounters.noteLost(state);
    siteCounters.collected++;
    if (state.mark() == SearchMark.ABANDONED) {
      siteCounters.collectedAbandoned++;
    } else if (state.mark() == SearchMark.PILED_UP) {
      siteCounters.collectedPiledUp++;
    } else if (state.shadowCells != null && !pool.refersTo(null)) {
      List<ObjectState> examples = siteCounters.collectedExamples;
      examples = examples == null ? new ArrayList<>() : examples;
      siteCounters.collectedExamples = examples;
      if (examples.size() < MAX_EXAMPLES) {
        examples.add(state);
      }
    }
  }

  /** At the strict level, a few of the site's objects that were collected since the last call. */
  public synchronized List<ObjectState> takeCollectedExamples(SiteCounters siteCounters) {
    List<ObjectState> examples = siteCounters.collectedExamples;
    siteCounters.collectedExamples = null;
    return examples == null ? List.of() : examples;
  }

  /** Where discards cannot be seen, collection is the only sign of one. */
  synchronized void idleObjectCollected() {
    if (awaitingCollection > 0) {
      awaitingCollection--;
    } else if (!knowsDiscards()
        && !pool.refersTo(null)
        && !pool.isGroup
        && pool.type.hasIdleObjects()) {
      vanished++;
    }
  }

  private boolean knowsDiscards() {
    return pool.type.reportsDestroys || pool.sizeReader.knowsMax();
  }

  private void mergeEndedThreads() {
    inUseCounter.retireEndedThreads();
    callCounters.removeIf(this::mergeIfEnded);
    mergeAt = MIN_UNMERGED + 2 * callCounters.size();
  }

  private boolean mergeIfEnded(CallCounts counter) {
    if (!counter.thread.threadEnded()) {
      return false;
    }
    counter.siteCounters.mergedAcquires += counter.acquires;
    counter.siteCounters.mergedReleases += counter.releases;
    counter.siteCounters.mergedHandovers += counter.handovers;
    discarded += counter.discards;
    created += counter.creates;
    // The table of threads can then drop it without waiting for a collection.
    counter.thread.clear();
    return true;
  }
}
