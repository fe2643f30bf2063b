package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** One of the game's pool objects, or the class of a static pool. */
public final class WatchedPool extends Tracked {
  /** A discovered class that takes this many strangers, and is no pool yet, is a queue. */
  private static final int MAX_STRANGERS = 200_000;

  private static final AtomicInteger IDS = new AtomicInteger();

  public final PoolType type;

  /** The observer's record of where it was made. */
  public @Nullable Object origin;

  /** Two threads were inside at once, which explains whatever else goes wrong in it. */
  public volatile boolean raced;

  /** It took back objects in a way that we could not follow. */
  public volatile boolean unreadable;

  final int id = IDS.incrementAndGet();
  final Gauge gauge;
  final Turns turns = new Turns(this);
  final List<Account> accounts = new ArrayList<>(1);
  final Held held = new Held();

  /** Whether a release must look at the gauge to learn of a discard. */
  final boolean infersDiscards;

  private volatile boolean confirmed;
  private boolean wentRound;
  private long returns;
  private long strangers;

  WatchedPool(PoolType type, Object pool) {
    super(pool);
    this.type = type;
    gauge = Gauge.of(type, pool);
    confirmed = !type.discovered;
    infersDiscards =
        !type.reportsDestroys && gauge.knowsMax() && gauge.max(pool) != Integer.MAX_VALUE;
  }

  /** False while a discovered class may still turn out to be no pool. */
  public boolean confirmed() {
    return confirmed;
  }

  boolean dismissed() {
    return !confirmed && strangers > MAX_STRANGERS;
  }

  /** Whether each operation needs more than the fast path does. */
  boolean needsCare() {
    return !confirmed || listsHeld();
  }

  boolean listsHeld() {
    return type.releasesAll || (type.exhaustible && type.perThread);
  }

  void sawReturn() {
    returns++;
    confirmIfProven();
  }

  void sawStranger() {
    strangers++;
  }

  void sawRoundTrip() {
    wentRound = true;
    confirmIfProven();
  }

  private void confirmIfProven() {
    if (!confirmed && wentRound && returns > strangers) {
      confirmed = true;
      Ledger.observer.confirmed(this);
    }
  }

  /** The account for objects of this kind, or null if there are too many accounts. */
  synchronized @Nullable Account account(Kind kind) {
    for (int i = 0; i < accounts.size(); i++) {
      if (!type.keyed || accounts.get(i).kind == kind) {
        return accounts.get(i);
      }
    }
    Account account = Accounts.open(this, kind);
    if (account != null) {
      accounts.add(account);
    }
    return account;
  }

  /** The account that stands for the pool where no object tells which, or null if it is unused. */
  public synchronized @Nullable Account firstAccount() {
    return accounts.isEmpty() ? null : accounts.get(0);
  }

  /** The gauge sees prewarming, which counts miss, but cannot tell one class from another. */
  int idleOfOnlyAccount(Object pool) {
    return accounts.size() > 1 ? Gauge.UNKNOWN : gauge.idle(pool);
  }

  /** Counts every idle object as swept, and returns how many. */
  synchronized long sweepAll(Object pool) {
    int gauged = idleOfOnlyAccount(pool);
    long total = 0;
    for (int i = 0; i < accounts.size(); i++) {
      Account account = accounts.get(i);
      long idle = gauged == Gauge.UNKNOWN ? account.idleByCount() : gauged;
      account.swept(idle);
      total += idle;
    }
    return total;
  }

  /** Takes back the sweep of whatever is still idle, and returns how many that is. */
  synchronized long unsweepSurvivors(Object pool) {
    // In a thread-safe pool they may be newcomers, released since.
    int left = type.keyed || type.threadSafe || accounts.isEmpty() ? 0 : gauge.idle(pool);
    if (left == 0 || left == Gauge.UNKNOWN) {
      return 0;
    }
    accounts.get(0).swept(-left);
    return left;
  }
}
