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
      case RELEASE_OR_DROP -> mayDrop(lane, type, pool, subject);
      default -> goInside(lane, action, type, pool, subject);
    };
  }

  /** The subject is what the method returned, if that is what it acts on; null if it threw. */
  @ForceInline
  public static void exit(
      int action, int type, @Nullable Object pool, @Nullable Object subject, long entered) {
    switch (action) {
      case FORWARDED_ACQUIRE -> forwarded(type, pool, subject, (int) entered);
      case ROUTE -> routed(type, subject, (int) entered);
      case ROUTE_EACH -> routedEach(type, subject, (int) entered);
      case RELEASE_OR_DROP -> mayHaveDropped(type, pool, subject, entered);
      case CREATE -> created(type, pool, subject);
      case CLEAR -> cleared(Lane.current(), type, pool, entered);
      default -> leave(Lane.current(), action, entered);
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
    WatchedPool watched = PoolType.of(type).watch(pool);
    if (action == DESTROY) {
      destroyed(lane, watched, subject);
      return outer;
    }
    watched.turns.enter(lane, type, lane.site, null);
    if (action != RECLAIM && (outer & Lane.SWEEPING) == 0) {
      lane.swept = 0;
      lane.sweepStart = System.nanoTime();
    }
    if (action == CLEAR) {
      lane.swept += watched.sweepAll(pool);
      lane.sweptFrom = watched.firstAccount();
    }
    int site = lane.site != 0 ? lane.site : Lane.siteOf(outer);
    lane.inside =
        Lane.inside(watched.id, site) | (action == RECLAIM ? Lane.RECLAIMING : Lane.SWEEPING);
    return outer;
  }

  /** The clear of libGDX 1.10.0 leaves half of the objects, and those were not swept after all. */
  private static void cleared(Lane lane, int type, @Nullable Object pool, long outer) {
    if (pool != null && Ledger.running) {
      lane.swept -= PoolType.of(type).watch(pool).unsweepSurvivors(pool);
    }
    leave(lane, CLEAR, outer);
  }

  private static void leave(Lane lane, int action, long outer) {
    lane.inside = outer;
    Account from = lane.sweptFrom;
    if ((action == SWEEP || action == CLEAR) && (outer & Lane.SWEEPING) == 0 && from != null) {
      lane.sweptFrom = null;
      if (lane.swept > 0) {
        Ledger.observer.swept(from, lane.swept, System.nanoTime() - lane.sweepStart);
      }
    }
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

  @ForceInline
  private static void routed(int type, @Nullable Object object, int site) {
    Tally last = Tallies.recent(Lane.current(), type, site);
    if (object == null
        || (last != null && last.releases > 0 && last.kind.refersTo(object.getClass()))) {
      return; // This line's releases of that class do reach a pool.
    }
    Entry entry = Kind.of(object).find(object);
    // If this site did release it, another thread has acquired it since.
    if (entry != null && entry.inUse() && (site == 0 || entry.releasedAt != site)) {
      Transitions.ignored(entry, site);
    }
  }

  private static void routedEach(int type, @Nullable Object container, int site) {
    if (container != null) {
      Elements layout = Elements.of(container.getClass());
      Object[] objects = layout.arrayOf(container);
      for (int i = layout.sizeOf(container, objects) - 1; i >= 0; i--) {
        routed(type, objects[i], site);
      }
    }
  }

  /**
   * Returns the site, and above it this thread's releases there so far. The object's own state
   * could not show a release, since another thread may have it again by then.
   */
  private static long mayDrop(Lane lane, int type, @Nullable Object pool, @Nullable Object object) {
    Tally tally = pool == null ? null : Hooks.tally(lane, type, lane.site, pool);
    if (tally == null || object == null) {
      return 0;
    }
    lane.site = tally.site();
    return mark(tally, object);
  }

  private static void mayHaveDropped(
      int type, @Nullable Object pool, @Nullable Object object, long mark) {
    Tally tally = pool == null ? null : Hooks.tally(Lane.current(), type, (char) mark, pool);
    if (tally != null && object != null && mark(tally, object) == mark) {
      tally.release(pool, object);
    }
  }

  private static long mark(Tally tally, Object object) {
    Tally own = tally.of(object);
    return (own == null ? 0 : own.releases) << Character.SIZE | tally.site();
  }

  private static void created(int type, @Nullable Object pool, @Nullable Object object) {
    if (pool != null && object != null && Ledger.running) {
      Account account = PoolType.of(type).watch(pool).account(Kind.of(object));
      if (account != null) {
        account.created();
      }
    }
  }

  private static void destroyed(Lane lane, WatchedPool pool, @Nullable Object object) {
    Account account =
        object != null && pool.type.keyed ? pool.account(Kind.of(object)) : pool.firstAccount();
    if (account != null && (lane.inside & Lane.SWEEPING) != 0) {
      account.swept(1);
      lane.swept++;
      lane.sweptFrom = account;
    } else if (account != null) {
      account.discarded();
    }
  }

  private static boolean isInUse(Object object) {
    Entry entry = Kind.of(object).find(object);
    return entry != null && entry.inUse();
  }
}
