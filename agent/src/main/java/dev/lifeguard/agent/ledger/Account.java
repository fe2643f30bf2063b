package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counts of one pool; for a keyed pool, of one class of its objects. */
public final class Account {
  private static final int MIN_UNSETTLED = 256;

  public final WatchedPool pool;

  /** The class of its objects. Until one is acquired or released, that of what it first created. */
  public volatile Kind kind;

  /** Where the observer keeps what it makes of this account. */
  public volatile @Nullable Object notes;

  /** Acquires so far, a little behind. Leaks are judged by this, so that speed plays no part. */
  public float clock;

  /** {@link Ledger#clock} when it last acquired. */
  public long lastActive;

  final int id;
  final Usage usage = new Usage();

  private final List<Tally> tallies = new ArrayList<>(2);
  private Book[] books = {};
  private int settleAt = MIN_UNSETTLED;
  private boolean used;
  private long exactClock;
  private long windowEnd = 64;
  private long created;
  private long discarded;
  private long swept;
  private long refused;

  /** Objects that are known to be gone, but have not been collected yet. */
  private long awaitingCollection;

  private long vanished;

  Account(int id, WatchedPool pool, Kind kind) {
    this.id = id;
    this.pool = pool;
    this.kind = kind;
  }

  /** The books, in the order of their sites. */
  public synchronized Book[] books() {
    return books;
  }

  public synchronized Book book(int site) {
    int low = 0;
    for (int high = books.length; low < high; ) {
      int middle = (low + high) >>> 1;
      if (books[middle].site == site) {
        return books[middle];
      } else if (books[middle].site < site) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    Book[] grown = Arrays.copyOf(books, books.length + 1);
    System.arraycopy(books, low, grown, low + 1, books.length - low);
    grown[low] = new Book(site);
    books = grown;
    return grown[low];
  }

  /** Adds up what the threads have counted, here and in the books. */
  public synchronized Totals read() {
    Totals totals = new Totals();
    settleEndedThreads();
    for (Book book : books) {
      book.acquires = book.settledAcquires;
      book.releases = book.settledReleases;
    }
    totals.discarded = discarded + vanished;
    for (Tally tally : tallies) {
      tally.book.acquires += tally.acquires;
      tally.book.releases += tally.releases;
      totals.discarded += tally.discards;
    }
    for (Book book : books) {
      totals.acquires += book.acquires;
      totals.releases += book.releases;
      totals.lost += book.lost;
    }
    totals.created = created;
    totals.swept = swept;
    totals.inUse = usage.inUse();
    totals.peakInUse = usage.peak();
    totals.recentPeakInUse = usage.recentPeak();
    totals.discardsExact = knowsDiscards();
    Object subject = pool.get();
    if (subject != null) {
      int gauged = pool.idleOfOnlyAccount(subject);
      totals.idle = gauged == Gauge.UNKNOWN ? idleByCount() : gauged;
      int max = pool.gauge.max(subject);
      totals.max = max == Integer.MAX_VALUE ? -1 : max;
    }
    return totals;
  }

  /** Stops counting for a pool that has been collected. */
  public void close() {
    Accounts.close(this);
  }

  void enrol(Tally tally, Object object) {
    boolean first;
    synchronized (this) {
      // Threads may come and go by the million between two surveys.
      if (tallies.size() >= settleAt) {
        settleEndedThreads();
      }
      tallies.add(tally);
      first = !used;
      used = true;
      kind = first ? tally.kind : kind;
    }
    if (first) {
      Ledger.observer.firstUse(this, object);
    }
  }

  /** Threads may lose each other's steps here, which only slows the clock a little. */
  void advance(long acquires) {
    exactClock += acquires;
    clock = (float) exactClock;
    lastActive = Ledger.clock += acquires;
    if (exactClock >= windowEnd) {
      windowEnd = exactClock + exactClock / 4;
      usage.startWindow();
    }
  }

  /** Exact only while the observer hears of every operation. */
  public long acquiresSoFar() {
    return exactClock;
  }

  /** For the quarantine, which makes a pool create more than it would. */
  public synchronized void correctCreated(int change) {
    created += change;
  }

  synchronized long idleByCount() {
    long idle = created - discarded - vanished - swept - refused;
    for (Book book : books) {
      idle += book.settledReleases - book.settledAcquires;
    }
    for (int i = 0; i < tallies.size(); i++) {
      Tally tally = tallies.get(i);
      idle += tally.releases - tally.acquires - tally.discards;
    }
    return Math.max(0, idle);
  }

  synchronized void created() {
    created++;
  }

  synchronized void discarded() {
    discarded++;
  }

  synchronized void swept(long objects) {
    swept += objects;
    awaitingCollection += objects;
  }

  /** A release was counted, but gave the pool no object. */
  synchronized void refused() {
    refused++;
  }

  synchronized void lost(int site, float stamp) {
    Book book = book(site);
    book.lost++;
    // Pools that die after a few acquires come in thousands, and prove nothing.
    if (!pool.refersTo(null) || exactClock >= 16) {
      book.lostStamps = book.lostStamps == null ? new LostStamps() : book.lostStamps;
      book.lostStamps.add(stamp);
    }
  }

  /** Where discards cannot be seen, collection is the only sign of one. */
  synchronized void idleObjectCollected() {
    if (awaitingCollection > 0) {
      awaitingCollection--;
    } else if (!knowsDiscards() && !pool.refersTo(null)) {
      vanished++;
    }
  }

  private boolean knowsDiscards() {
    return pool.type.reportsDestroys || pool.gauge.knowsMax();
  }

  private void settleEndedThreads() {
    usage.retireEndedThreads();
    tallies.removeIf(this::settleIfEnded);
    settleAt = MIN_UNSETTLED + 2 * tallies.size();
  }

  private boolean settleIfEnded(Tally tally) {
    if (!tally.lane.threadEnded()) {
      return false;
    }
    tally.book.settledAcquires += tally.acquires;
    tally.book.settledReleases += tally.releases;
    discarded += tally.discards;
    // The table of lanes can then drop it without waiting for a collection.
    tally.lane.clear();
    return true;
  }
}
