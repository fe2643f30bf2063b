package dev.lifeguard.agent.ledger;

import org.jspecify.annotations.Nullable;

/** Follows a pool that is not thread-safe from one thread to the next. */
final class Turns {
  /** Only the first visits get a stack, which is slow to take. */
  private static final int DESCRIBED_VISITS = 8;

  private final WatchedPool pool;
  private @Nullable Lane last;
  private int lastSite;

  /** The first thread that came back after another had a turn. The others are visitors. */
  private @Nullable Lane resident;

  private @Nullable Object lastVisit;
  private int visits;

  /** The lanes of the first turn and the latest ones. */
  private int first;

  private final int[] earlier = new int[8];
  private int turns;

  Turns(WatchedPool pool) {
    this.pool = pool;
  }

  /** Whether threads have gone back and forth, so that a race could explain a fault. */
  synchronized boolean shared() {
    return resident != null;
  }

  /** The thread of {@code lane} enters, and is not the one that entered last. */
  synchronized void take(Lane lane, int site) {
    Lane previous = last;
    pool.user = lane.id;
    first = previous == null ? lane.id : first;
    if (previous != null && previous != lane) {
      long inside = previous.insideNow();
      if (Lane.poolOf(inside) == pool.id) {
        pool.raced = true;
        Ledger.observer.overlapped(pool, site, previous.threadName, Lane.siteOf(inside));
      }
      if (cameBefore(lane) && (resident == null || resident.threadEnded())) {
        resident = lane;
      }
      if (lane == resident) {
        Ledger.observer.tookTurns(pool, previous.threadName, lastSite, lastVisit, site);
      } else {
        lastVisit = ++visits <= DESCRIBED_VISITS ? Ledger.observer.describeCall(pool, site) : null;
      }
    }
    last = lane;
    lastSite = site;
    earlier[turns++ & (earlier.length - 1)] = lane.id;
  }

  private boolean cameBefore(Lane lane) {
    for (int id : earlier) {
      if (id == lane.id) {
        return true;
      }
    }
    return lane.id == first;
  }
}
