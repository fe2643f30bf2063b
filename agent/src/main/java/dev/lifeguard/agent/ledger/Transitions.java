package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.Tangle.Lease;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Every acquire and release that the fast path leaves: first sights, late returns and faults. */
final class Transitions {
  /** Spares the slow path a visit for each slightly later return. */
  private static final float HEADROOM = 1.25f;

  /** In place of a deadline: the object's first acquire will be no round trip. */
  private static final float NEVER_ACQUIRED = -1;

  private Transitions() {}

  @DontInline
  static void acquire(Tally tally, Object object) {
    Account account = tally.account;
    WatchedPool pool = account.pool;
    Entry entry = tally.kind.findOrAdd(object);
    Account holder = holderOf(entry, account);
    if (isAnothers(entry, holder, pool)) {
      return;
    }
    if (entry.inUse() && holder == account && pool.type.releasesByFlag) {
      // Handed out again because its owner never marked it as live: nobody holds it.
      tally.releases++;
      account.usage.returnedElsewhere();
    } else if (entry.holder == Entry.TANGLED || (entry.inUse() && holder != null)) {
      acquireTangled(tally, entry);
    } else {
      if (holder != account && !pool.type.reportsCreates) {
        account.created();
      }
      entry.holder = account.id;
      if (holder == account && !pool.confirmed() && entry.deadline != NEVER_ACQUIRED) {
        pool.sawRoundTrip();
      }
    }
    if (pool.listsHeld()) {
      tally.lane.heldOf(pool).add(entry);
    }
    tally.openFastAcquires();
    tally.countAcquire(entry, object);
  }

  /** Returns false if the pool is known to have turned the object away. */
  @DontInline
  static boolean release(Tally tally, Object object) {
    Account account = tally.account;
    WatchedPool pool = account.pool;
    Entry entry = tally.kind.findOrAdd(object);
    Account holder = holderOf(entry, account);
    if (isAnothers(entry, holder, pool)) {
      pool.sawStranger();
      return false;
    }
    int releasedBefore = entry.releasedAt;
    boolean kept = true;
    if (entry.inUse() && holder == account) {
      returnInTime(entry, account);
      entry.holder = -account.id;
      tally.share.returned++;
      pool.sawReturn();
    } else if (holder == null && entry.holder != Entry.TANGLED) {
      pool.sawStranger();
      kept = !pool.type.refusesMisuse;
      entry.holder = kept ? -account.id : Entry.UNSEEN;
      entry.deadline = NEVER_ACQUIRED;
    } else {
      kept = releaseTangled(tally, entry);
    }
    tally.openFastReleases();
    tally.countRelease(entry, object);
    if (!kept) {
      account.refused();
      entry.releasedAt = (char) releasedBefore;
    }
    return kept;
  }

  /** The pool took an object away from its owner. */
  static void reclaim(Tally tally, Object object) {
    Entry entry = tally.kind.find(object);
    if (entry != null && entry.holder == tally.account.id) {
      report(Misuse.RECLAIMED, tally.account, tally.site(), entry, entry.acquiredAt, null);
      tally.releaseOwn(object);
      synchronized (Tangle.LOCK) {
        Tangle.of(entry).reclaimed = true;
      }
    }
  }

  /** A facade has returned, and the object that it was given is still in use. */
  static void ignored(Entry entry, int site) {
    Account account = Accounts.find(entry.holder);
    if (account != null) {
      report(Misuse.IGNORED_RELEASE, account, site, entry, entry.acquiredAt, null);
      synchronized (Tangle.LOCK) {
        Tangle.of(entry).excused = true;
      }
    }
  }

  private static void acquireTangled(Tally tally, Entry entry) {
    Account account = tally.account;
    Lease earlier;
    boolean explained;
    synchronized (Tangle.LOCK) {
      Tangle tangle = Tangle.of(entry);
      earlier = tangle.leaseIn(account);
      explained = tangle.takeCopy(account);
      if (earlier == null && !explained && !account.pool.type.reportsCreates) {
        account.created();
      }
      if (explained && !account.pool.confirmed()) {
        account.pool.sawRoundTrip();
      }
      tangle.addLease(new Lease(account, tally.site()));
      tangle.reclaimed = false;
      tangle.untangleIfSimple(entry);
    }
    if (earlier != null && explained) {
      Ledger.observer.sharedAfterDoubleRelease(entry, tally.site());
    } else if (earlier != null) {
      report(Misuse.DOUBLE_ACQUIRE, account, tally.site(), entry, earlier.site(), null);
    }
  }

  private static boolean releaseTangled(Tally tally, Entry entry) {
    Account account = tally.account;
    PoolType type = account.pool.type;
    Misuse misuse = null;
    Lease lease;
    boolean kept = true;
    synchronized (Tangle.LOCK) {
      Tangle tangle = Tangle.of(entry);
      lease = tangle.leaseIn(account);
      if (lease != null) {
        tangle.end(lease);
        tangle.excused = false;
      } else if (tangle.leases.isEmpty() || tangle.copies.contains(account)) {
        kept = !type.refusesMisuse && !type.ignoresRepeats;
        // The pool below repeats what the pool built on it has just been told.
        boolean echo = tangle.doubledIn(Lane.poolOf(tally.lane.inside), account);
        misuse = type.ignoresRepeats || tangle.reclaimed || echo ? null : Misuse.DOUBLE_RELEASE;
        tangle.reclaimed = false;
      } else {
        misuse = Misuse.WRONG_POOL;
        lease = tangle.leases.get(tangle.leases.size() - 1);
        kept = !type.refusesMisuse;
        tangle.excused = !kept;
        if (kept) {
          tangle.end(lease);
        }
      }
      if (kept) {
        tangle.addCopy(account);
      }
      tangle.untangleIfSimple(entry);
    }
    if (misuse != null) {
      int acquiredAt = lease == null ? entry.acquiredAt : lease.site();
      report(
          misuse, account, tally.site(), entry, acquiredAt, lease == null ? null : lease.account());
    }
    return kept;
  }

  private static void returnInTime(Entry entry, Account account) {
    if (Float.isNaN(entry.deadline) || account.clock > entry.deadline) {
      Book book = account.book(entry.acquiredAt);
      book.longest = Math.max(book.longest, (account.clock - entry.stamp) * HEADROOM);
    }
  }

  /** The account that has the object, unless that is gone or may be no pool at all. */
  private static @Nullable Account holderOf(Entry entry, Account asking) {
    Account holder = Accounts.find(Math.abs(entry.holder));
    boolean doubtful = holder != null && !holder.pool.confirmed() && asking.pool.confirmed();
    return doubtful || (holder != null && holder.pool.refersTo(null)) ? null : holder;
  }

  /** A class that may be only a queue must not disturb the objects that pass through it. */
  private static boolean isAnothers(Entry entry, @Nullable Account holder, WatchedPool pool) {
    if (pool.confirmed()) {
      return false;
    }
    Account owner = entry.holder == Entry.TANGLED ? Tangle.lastAccount(entry) : holder;
    return owner != null && owner.pool != pool;
  }

  private static void report(
      Misuse misuse,
      Account account,
      int site,
      Entry entry,
      int acquiredAt,
      @Nullable Account from) {
    if (misuse == Misuse.DOUBLE_ACQUIRE && account.pool.turns.shared()) {
      account.pool.raced = true;
      Ledger.observer.overlapped(account.pool, site, null, acquiredAt);
    } else {
      Ledger.observer.misused(misuse, account, entry, site, entry.releasedAt, acquiredAt, from);
    }
  }
}
