package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of an object that is more than simply idle or in use: it has two owners, lies in a pool
 * twice, or belongs to one pool that is built on another. Following it this closely lets one cause
 * give one finding. A tangled object is never called a leak.
 */
final class Tangle {
  /** Guards every tangle. */
  static final Object LOCK = new Object();

  /** Further owners and idle copies are only counted, so that memory stays bounded. */
  private static final int MAX_LISTED = 1024;

  private static final IdentityHashMap<Entry, Tangle> ALL = new IdentityHashMap<>();

  record Lease(Account account, int site) {}

  /** The acquires that have not been matched by a release, oldest first. */
  final List<Lease> leases = new ArrayList<>(2);

  /** The pools that hold it idle, once for each time that they do. */
  final List<Account> copies = new ArrayList<>(2);

  /** How many copies and leases came when their list was full. */
  private long unlistedCopies;

  private long unlistedLeases;

  /** A finding already explains why it has not come back. */
  boolean excused;

  /** Its pool took it from an owner, who may still release it. */
  boolean reclaimed;

  static Tangle of(Entry entry) {
    Tangle tangle = ALL.get(entry);
    if (tangle == null) {
      tangle = new Tangle();
      Account account = Accounts.find(Math.abs(entry.holder));
      if (account != null && entry.inUse()) {
        tangle.leases.add(new Lease(account, entry.acquiredAt));
      } else if (account != null) {
        tangle.copies.add(account);
      }
      ALL.put(entry, tangle);
      entry.holder = Entry.TANGLED;
    }
    return tangle;
  }

  /** Gives the state back to the entry if it has become simple again. */
  void untangleIfSimple(Entry entry) {
    if (leases.size() + copies.size() == 1 && !excused && !reclaimed) {
      ALL.remove(entry);
      entry.holder = leases.isEmpty() ? -copies.get(0).id : leases.get(0).account().id;
      entry.acquiredAt = leases.isEmpty() ? entry.acquiredAt : (char) leases.get(0).site();
    }
  }

  void addCopy(Account account) {
    if (copies.size() < MAX_LISTED) {
      copies.add(account);
    } else {
      unlistedCopies++;
    }
  }

  /** Returns whether that pool held it idle. */
  boolean takeCopy(Account account) {
    if (unlistedCopies > 0 && copies.contains(account)) {
      unlistedCopies--;
      return true;
    }
    return copies.remove(account);
  }

  void addLease(Lease lease) {
    if (leases.size() < MAX_LISTED) {
      leases.add(lease);
    } else {
      unlistedLeases++;
    }
  }

  @Nullable Lease leaseIn(Account account) {
    for (Lease lease : leases) {
      if (lease.account() == account) {
        return lease;
      }
    }
    return null;
  }

  /** Whether the pool with this id, if it is not that of {@code asking}, holds it twice. */
  boolean doubledIn(int pool, Account asking) {
    int held = 0;
    for (Account account : copies) {
      held += account.pool.id == pool && account.pool != asking.pool ? 1 : 0;
    }
    return held > 1;
  }

  /** The account that had a tangled object last, or null. */
  static @Nullable Account lastAccount(Entry entry) {
    synchronized (LOCK) {
      Tangle tangle = ALL.get(entry);
      if (tangle != null && !tangle.leases.isEmpty()) {
        return tangle.leases.get(tangle.leases.size() - 1).account();
      }
      return tangle == null || tangle.copies.isEmpty() ? null : tangle.copies.get(0);
    }
  }

  /** Ends a lease. Records compare by value, which would cost start-up time on first use. */
  @SuppressWarnings("ReferenceEquality")
  void end(Lease ended) {
    for (int i = 0; i < leases.size(); i++) {
      if (leases.get(i) == ended) {
        if (unlistedLeases > 0) {
          unlistedLeases--;
        } else {
          leases.remove(i);
        }
        ended.account().usage.returnedElsewhere();
        return;
      }
    }
  }

  static void forget(Entry entry) {
    synchronized (LOCK) {
      ALL.remove(entry);
    }
  }

  static List<Lease> allLeases() {
    synchronized (LOCK) {
      List<Lease> leases = new ArrayList<>();
      for (Tangle tangle : ALL.values()) {
        leases.addAll(tangle.leases);
      }
      return leases;
    }
  }

  static void forgetAll() {
    synchronized (LOCK) {
      ALL.clear();
    }
  }
}
