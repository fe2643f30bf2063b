package dev.lifeguard.agent.ledger;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Starts and stops the ledger, and lets it be read from outside the game's threads. */
public final class Ledger {
  private static final Observer NOBODY = new Observer() {};

  /** Acquires from all pools, a little behind. */
  public static long clock;

  static volatile Observer observer = NOBODY;
  static volatile boolean running;
  static boolean observesAll;
  private static volatile @Nullable Throwable failure;

  /** Is told of each object that is in use. */
  public interface Census {
    /** The stamp is the account's clock at the acquire, or NaN if the object is beyond judging. */
    void inUse(Account account, int site, float stamp);
  }

  private Ledger() {}

  /** With {@code all}, the observer hears of every operation. */
  public static void start(Observer listening, boolean all) {
    forget();
    observer = listening;
    observesAll = all;
    running = true;
  }

  /** Stops counting. What has been counted can still be read. */
  public static void stop() {
    running = false;
    observer = NOBODY;
    Lane.forgetAll();
  }

  /** Gives back the memory of a stopped ledger. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static void forget() {
    Lane.forgetAll();
    Kind.forgetEntries();
    Tangle.forgetAll();
    Accounts.clear();
    PoolType.forgetPools();
    clock = 0;
    failure = null;
  }

  /** What a hook threw, if anything. Whoever finds one should {@link #stop} the ledger. */
  public static @Nullable Throwable failure() {
    return failure;
  }

  /** May run with no stack or heap left, so it only sets fields. */
  @SuppressWarnings("StaticAssignmentOfThrowable")
  public static void fail(Throwable thrown) {
    if (running) {
      failure = thrown;
    }
    running = false;
    observer = NOBODY;
  }

  /** The observer can afford stack walks again, so calls with no site should ask it for one. */
  public static void retryUnknownSites() {
    Tallies.closeUnknownSites();
  }

  public static List<Account> accounts() {
    return Accounts.all();
  }

  /** Visits every object in use, and books those that have been collected. */
  public static void takeCensus(Census census) {
    Kind.ENTRIES.sweep(
        entry -> {
          Account account = Accounts.find(entry.holder);
          if (account != null) {
            census.inUse(account, entry.acquiredAt, entry.stamp);
          }
        });
    for (Tangle.Lease lease : Tangle.allLeases()) {
      census.inUse(lease.account(), lease.site(), Float.NaN);
    }
  }
}
