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

  /** Starts a call into {@code pool}. Returns null if it is not to be counted. */
  @ForceInline
  public static @Nullable Gate enter(Object pool, int type) {
    Lane lane = Lane.current();
    return gate(lane, type, lane.takeSite(), pool);
  }

  /**
   * Starts a release, and counts it before the pool, and so another thread, can have the object.
   * With no pool, the object goes back to where it came from.
   */
  @ForceInline
  public static @Nullable Gate releasing(@Nullable Object pool, int type, @Nullable Object object) {
    Lane lane = Lane.current();
    int site = lane.takeSite();
    Gate gate = pool == null ? gateOf(object, lane, type, site) : gate(lane, type, site, pool);
    if (gate != null && object != null) {
      if ((lane.inside & Lane.RECLAIMING) == 0) {
        gate.release(pool, object);
      } else {
        reclaiming(gate, object);
      }
    }
    return gate;
  }

  /** Marks the thread as inside the pool. Returns what {@link #leave} must be given. */
  @ForceInline
  public static long goInside(@Nullable Gate gate) {
    if (gate == null) {
      return 0;
    }
    long outer = gate.lane.inside;
    gate.lane.inside = gate.inside;
    return outer;
  }

  @ForceInline
  public static void leave(@Nullable Gate gate, long outer) {
    if (gate != null) {
      gate.lane.inside = outer;
    }
  }

  /** Ends an acquire. The object is null if there was none, or the pool threw. */
  @ForceInline
  public static void acquired(@Nullable Gate gate, long outer, @Nullable Object object) {
    leave(gate, outer);
    if (gate != null && object != null) {
      gate.acquire(object);
    } else if (gate != null) {
      cameUpEmpty(gate);
    }
  }

  /** A hook threw, so the counts can no longer be trusted. The game must not notice. */
  public static void failed(Throwable failure) {
    Ledger.fail(failure);
  }

  @ForceInline
  static @Nullable Gate gate(Lane lane, int type, int site, Object pool) {
    int key = Gate.key(type, site);
    Gate gate = lane.recent[key & (lane.recent.length - 1)];
    return gate != null
            && gate.key == key
            && gate.user == gate.pool.user
            && gate.pool.refersTo(pool)
        ? gate
        : lane.gates.enter(type, site, pool);
  }

  static @Nullable Gate gateOf(@Nullable Object object, Lane lane, int type, int site) {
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
    return pool == null ? null : gate(lane, type, site, pool);
  }

  @DontInline
  private static void reclaiming(Gate gate, Object object) {
    Tally tally = gate.tally(object);
    if (tally != null) {
      Transitions.reclaim(tally, object);
    }
  }

  @DontInline
  private static void cameUpEmpty(Gate gate) {
    if (gate.pool.type.exhaustible && gate.pool.type.perThread) {
      Held held = gate.lane.heldOf(gate.pool);
      held.compact();
      for (Entry entry : held.entries) {
        Account account = Accounts.find(entry.holder);
        if (account != null && account.pool == gate.pool) {
          int fromSameSite = 0;
          for (Entry other : held.entries) {
            fromSameSite += other.acquiredAt == entry.acquiredAt ? 1 : 0;
          }
          Ledger.observer.exhausted(account, gate.site(), entry.acquiredAt, fromSameSite);
        }
      }
    }
  }
}
