package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.judge.Pool.SiteTotals;
import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.Book;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.Totals;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Sites;
import dev.lifeguard.agent.weave.Catalog;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads the whole ledger into the pools' figures. It runs beside the game, never on its threads.
 */
final class Survey implements Ledger.Census {
  private static final int HABIT = 4;

  private final Pools pools;
  private final Catalog catalog;
  private final Notes notes;
  private final FullCollections fullCollections = new FullCollections();

  private @Nullable Account lastAccount;
  private @Nullable Book lastBook;

  Survey(Pools pools, Catalog catalog, Notes notes) {
    this.pools = pools;
    this.catalog = catalog;
    this.notes = notes;
  }

  /** With {@code last}, pools that were only ever prewarmed are included too. */
  void take(boolean last) {
    // Asked first, so that the census finds all that such a collection took.
    boolean wholeHeap = fullCollections.happened();
    List<Account> accounts = Ledger.accounts();
    for (Account account : accounts) {
      for (Book book : account.books()) {
        Survivors survivors = book.notes instanceof Survivors known ? known : new Survivors();
        book.notes = survivors;
        survivors.startCensus(book, account.clock);
      }
    }
    Ledger.takeCensus(this);
    lastAccount = null;
    lastBook = null;
    for (Pool pool : pools.all()) {
      start(pool);
    }
    for (Account account : accounts) {
      boolean collected = account.pool.refersTo(null);
      boolean gone = collected;
      if (account.pool.confirmed() && (account.notes != null || last || collected)) {
        Pool pool = pools.of(account, null);
        addCollected(account);
        gone = collected && !leavesALeak(account, pool, wholeHeap);
        add(account, pool, gone, wholeHeap && !collected);
      }
      if (gone) {
        account.close();
      }
    }
    for (Pool pool : pools.all()) {
      pool.totals.peakInUse = Math.max(pool.totals.peakInUse, pool.totals.inUse);
    }
  }

  @Override
  public void inUse(Account account, int site, float stamp) {
    Book book = lastBook;
    if (book == null || account != lastAccount || book.site != site) {
      book = account.book(site);
      lastAccount = account;
      lastBook = book;
    }
    if (book.notes instanceof Survivors survivors) {
      survivors.add(stamp);
    }
  }

  private static void start(Pool pool) {
    long peak = pool.totals.peakInUse;
    pool.totals = new Totals();
    pool.totals.add(pool.retired);
    pool.totals.peakInUse = peak;
    pool.instances = pool.retiredInstances;
    for (SiteTotals site : pool.sites.values()) {
      site.acquires = site.retiredAcquires;
      site.releases = site.retiredReleases;
      site.inUse = site.retiredInUse;
      site.lost = site.retiredLost;
      site.piledUp = 0;
      site.growing = 0;
    }
  }

  private static void addCollected(Account account) {
    synchronized (account) {
      for (Book book : account.books()) {
        if (book.notes instanceof Survivors survivors) {
          survivors.addCollected(book.lostStamps);
        }
      }
    }
  }

  /**
   * A collected pool takes its verdicts with it, unless the objects that piled up are still there,
   * or it is the game's one such pool and a chance collection took it as {@code main} returned.
   */
  private static boolean leavesALeak(Account account, Pool pool, boolean wholeHeap) {
    boolean busy = isBusy(account);
    boolean endedWithTheGame = busy && !wholeHeap && pool.instances == 0;
    account.read(); // Brings the books up to date.
    for (Book book : account.books()) {
      if (book.notes instanceof Survivors survivors
          && (endedWithTheGame || survivors.inUse > book.lost)
          && survivors.piledUp(book, busy) > 0) {
        return true;
      }
    }
    return false;
  }

  private static boolean isBusy(Account account) {
    return Ledger.clock - account.lastActive <= Ledger.clock / 4;
  }

  private void add(Account account, Pool pool, boolean gone, boolean reachable) {
    Totals totals = account.read();
    pool.totals.add(totals);
    pool.instances++;
    if (gone) {
      pool.retired.add(totals);
      pool.retiredInstances++;
    }
    boolean judged = isJudged(account, pool);
    boolean busy = isBusy(account);
    for (Book book : account.books()) {
      Survivors survivors = book.notes instanceof Survivors known ? known : new Survivors();
      proveLosses(survivors, book, totals.acquires + totals.releases, reachable);
      long lost = judged ? survivors.provenLost : 0;
      SiteTotals site = pool.site(book.site);
      site.acquires += book.acquires;
      site.releases += book.releases;
      site.inUse += survivors.inUse + book.lost;
      site.lost += lost;
      if (gone) {
        site.retiredAcquires += book.acquires;
        site.retiredReleases += book.releases;
        site.retiredInUse += survivors.inUse + book.lost;
        site.retiredLost += lost;
      } else if (judged) {
        site.piledUp += survivors.piledUp(book, busy);
        site.growing += survivors.growing(busy);
      }
      if (book.site == Sites.UNKNOWN) {
        notes.add(
            "Some calls to "
                + pool.name
                + " came through a method reference, reflection or code that was already running."
                + " They are counted, but their lines are unknown.");
      }
    }
  }

  /** A pool has outlived its objects if it was used again, or survived a full collection. */
  private static void proveLosses(
      Survivors survivors, Book book, long operations, boolean reachable) {
    // Dropping an object or two just before the end is no habit of losing them.
    long needed = survivors.noticedLost < HABIT ? HABIT * HABIT : 1;
    if (operations - survivors.operationsWhenNoticed >= needed) {
      survivors.provenLost = survivors.noticedLost;
    }
    if (survivors.provenLost == survivors.noticedLost || book.lost > survivors.noticedLost) {
      survivors.noticedLost = book.lost;
      survivors.operationsWhenNoticed = operations;
    }
    if (reachable && !survivors.allInFlight(book)) {
      survivors.provenLost = survivors.noticedLost;
    }
  }

  private boolean isJudged(Account account, Pool pool) {
    String reason =
        account.pool.unreadable
            ? "it takes objects back in a container that cannot be read safely"
            : catalog.get(account.pool.type).withheld;
    if (!reason.isEmpty()) {
      String sentence = reason.endsWith(".") ? reason : reason + '.';
      notes.add(pool.name + " was counted, but not checked for leaks or misuse: " + sentence);
    }
    return reason.isEmpty() && !account.pool.raced;
  }
}
