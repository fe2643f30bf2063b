package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What woven code calls for sites, acquires and releases. {@link RareHooks} has the rest.
 *
 * <p>A site travels like a hidden argument: the caller passes it just before the call, and the
 * callee takes it first thing. So a call that was not woven finds none, rather than a wrong one.
 */
public final class Hooks {
  private Hooks() {}

  @ForceInline
  public static void pass(int site) {
    Lane.current().site = site;
  }

  /** What a library does during a pool's call belongs to the line that made that call. */
  @ForceInline
  public static void passFromLibrary(int site) {
    Lane lane = Lane.current();
    lane.site = lane.inside == 0 ? site : Lane.siteOf(lane.inside);
  }

  @ForceInline
  public static int take() {
    return Lane.current().takeSite();
  }

  /** A library's facade may be reached from a pool's own call, as when a reset frees parts. */
  @ForceInline
  public static int takeInLibrary() {
    Lane lane = Lane.current();
    int site = lane.takeSite();
    return site != 0 ? site : Lane.siteOf(lane.inside);
  }

  /** Starts a call into {@code pool}. Returns null if it is not to be counted. */
  @ForceInline
  public static @Nullable Tally enter(Object pool, int type) {
    Lane lane = Lane.current();
    return tally(lane, type, lane.takeSite(), pool);
  }

  /**
   * Starts a release, and counts it before the pool, and so another thread, can have the object.
   * With no pool, the object goes back to where it came from.
   */
  @ForceInline
  public static @Nullable Tally releasing(
      @Nullable Object pool, int type, @Nullable Object object) {
    Lane lane = Lane.current();
    int site = lane.takeSite();
    Tally tally = pool == null ? tallyOf(object, lane, type, site) : tally(lane, type, site, pool);
    if (tally != null && object != null) {
      if ((type & PoolType.RECLAIMS) == 0 || (lane.inside & Lane.RECLAIMING) == 0) {
        tally.release(pool, object);
      } else {
        reclaiming(tally, object);
      }
    }
    return tally;
  }

  /** Marks the thread as inside the pool. Returns what {@link #leave} must be given. */
  @ForceInline
  public static long goInside(@Nullable Tally tally) {
    if (tally == null) {
      return 0;
    }
    long outer = tally.lane.inside;
    tally.lane.inside = tally.inside;
    return outer;
  }

  @ForceInline
  public static void leave(@Nullable Tally tally, long outer) {
    if (tally != null) {
      tally.lane.inside = outer;
    }
  }

  /** Ends an acquire. The object is null if there was none, or the pool threw. */
  @ForceInline
  public static void acquired(@Nullable Tally tally, long outer, @Nullable Object object) {
    leave(tally, outer);
    if (tally != null && object != null) {
      tally.acquire(object);
    } else if (tally != null) {
      cameUpEmpty(tally);
    }
  }

  /** A hook threw, so the counts can no longer be trusted. The game must not notice. */
  public static void failed(Throwable failure) {
    Ledger.fail(failure);
  }

  @ForceInline
  static @Nullable Tally tally(Lane lane, int type, int site, Object pool) {
    Tally tally = Tallies.recent(lane, type, site);
    return tally != null && tally.refersTo(pool) ? tally : lane.tallies.enter(type, site, pool);
  }

  @ForceInline
  static @Nullable Tally tallyOf(@Nullable Object object, Lane lane, int type, int site) {
    Tally tally = Tallies.recent(lane, type, site);
    return tally != null && object != null && tally.hasInUse(object)
        ? tally
        : searchTallyOf(object, lane, type, site);
  }

  @DontInline
  private static @Nullable Tally searchTallyOf(
      @Nullable Object object, Lane lane, int type, int site) {
    Entry entry = object == null ? null : Kind.of(object).find(object);
    Account account = null;
    if (entry != null) {
      account =
          entry.holder == Entry.TANGLED
              ? Tangle.lastAccount(entry)
              : Accounts.find(Math.abs(entry.holder));
    }
    Object pool =
        account == null || account.pool.type != PoolType.of(type) ? null : account.pool.get();
    return pool == null ? null : tally(lane, type, site, pool);
  }

  @DontInline
  private static void reclaiming(Tally tally, Object object) {
    Tally own = tally.of(object);
    if (own != null) {
      Transitions.reclaim(own, object);
    }
  }

  @DontInline
  private static void cameUpEmpty(Tally tally) {
    if (tally.pool.type.exhaustible && tally.pool.type.perThread) {
      Held held = tally.lane.heldOf(tally.pool);
      held.compact();
      for (Entry entry : held.entries) {
        Account account = Accounts.find(entry.holder);
        if (account != null && account.pool == tally.pool) {
          int fromSameSite = 0;
          for (Entry other : held.entries) {
            fromSameSite += other.acquiredAt == entry.acquiredAt ? 1 : 0;
          }
          Ledger.observer.exhausted(account, tally.site(), entry.acquiredAt, fromSameSite);
        }
      }
    }
  }
}
