package dev.lifeguard.agent.ledger;

import java.util.List;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls for everything but a plain acquire or release. One advice serves them all,
 * with the action as a constant that the compiler folds. The site is only read here, because the
 * method may go on to hand it down.
 */
public final class RareHooks {
  /** An acquire that calls another, and counts only what that one did not. */
  public static final int FORWARDED_ACQUIRE = 0;

  public static final int RELEASE_EACH = 1;
  public static final int RELEASE_ALL = 2;
  public static final int CREATE = 3;
  public static final int DESTROY = 4;
  public static final int SWEEP = 5;
  public static final int CLEAR = 6;
  public static final int RECLAIM = 7;
  public static final int ROUTE = 8;
  public static final int ROUTE_EACH = 9;
  public static final int RELEASE_OR_DROP = 10;

  private RareHooks() {}

  /** Returns what {@link #exit} must be given: the site, or what the thread was inside. */
  @ForceInline
  public static long enter(int action, int type, @Nullable Object pool, @Nullable Object subject) {
    Lane lane = Lane.current();
    return switch (action) {
      case FORWARDED_ACQUIRE, ROUTE, ROUTE_EACH, CREATE -> lane.site;
      case RELEASE_OR_DROP -> Routes.mayDrop(lane, type, pool, subject);
      default -> goInside(lane, action, type, pool, subject);
    };
  }

  /** The subject is what the method returned, if that is what it acts on; null if it threw. */
  @ForceInline
  public static void exit(
      int action, int type, @Nullable Object pool, @Nullable Object subject, long entered) {
    switch (action) {
      case FORWARDED_ACQUIRE -> forwarded(type, pool, subject, (int) entered);
      case ROUTE -> Routes.routed(type, subject, (int) entered);
      case ROUTE_EACH -> Routes.routedEach(type, subject, (int) entered);
      case RELEASE_OR_DROP -> Routes.mayHaveDropped(type, pool, subject, entered);
      case CREATE -> created(type, pool, subject);
      case CLEAR -> Sweeps.cleared(Lane.current(), type, pool, entered);
      default -> Sweeps.leave(Lane.current(), action, entered);
    }
  }

  /** A pool's constructor is returning. */
  public static void made(Object pool, int type) {
    try {
      if (Ledger.running) {
        PoolType.of(type).watch(pool);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** The field that says whether {@code object} is idle is about to be written. */
  public static void flagged(@Nullable Object object, boolean value, int type, int site) {
    try {
      if (object != null && value == PoolType.of(type).idleFlagValue && isInUse(object)) {
        Tally tally = Hooks.tallyOf(object, Lane.current(), type, site);
        if (tally != null) {
          tally.release(null, object);
        }
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static long goInside(
      Lane lane, int action, int type, @Nullable Object pool, @Nullable Object subject) {
    long outer = lane.inside;
    if (pool == null || !Ledger.running) {
      return outer;
    }
    if (action == RELEASE_EACH || action == RELEASE_ALL) {
      Tally tally = Hooks.tally(lane, type, lane.site, pool);
      if (tally != null && action == RELEASE_ALL) {
        releaseAll(tally);
      } else if (tally != null && subject != null) {
        Elements.release(tally, pool, subject);
      }
      lane.inside = tally == null ? outer : tally.inside;
      return outer;
    }
    return Sweeps.enter(lane, action, type, pool, subject);
  }

  private static void releaseAll(Tally tally) {
    Held held = tally.lane.heldOf(tally.pool);
    synchronized (held) {
      List<Entry> entries = held.entries;
      int others = 0;
      for (int i = 0; i < entries.size(); i++) {
        Entry entry = entries.get(i);
        Object object = entry.get();
        Account account = Accounts.find(entry.holder);
        if (object != null && account != null && account.pool == tally.pool) {
          tally.release(null, object);
        } else if (object != null && account != null && tally.pool.type.perThread) {
          entries.set(others++, entry);
        }
      }
      while (entries.size() > others) {
        entries.remove(entries.size() - 1);
      }
    }
  }

  @ForceInline
  private static void forwarded(
      int type, @Nullable Object pool, @Nullable Object object, int site) {
    if (pool == null || object == null || !Ledger.running) {
      return;
    }
    Entry entry = Kind.of(object).find(object);
    if (entry == null || entry.idle() || entry.holder == Entry.UNSEEN) {
      Tally tally = Hooks.tally(Lane.current(), type, site, pool);
      if (tally != null) {
        tally.acquire(object);
      }
    }
  }

  private static void created(int type, @Nullable Object pool, @Nullable Object object) {
    if (pool != null && object != null && Ledger.running) {
      Account account = PoolType.of(type).watch(pool).account(Kind.of(object));
      if (account != null) {
        account.created();
      }
    }
  }

  private static boolean isInUse(Object object) {
    Entry entry = Kind.of(object).find(object);
    return entry != null && entry.inUse();
  }
}
