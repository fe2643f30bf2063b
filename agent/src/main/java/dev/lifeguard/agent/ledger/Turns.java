package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Follows a pool that is not thread-safe from one thread to the next. */
final class Turns {
  /** Only the first visits get a stack, which is slow to take. */
  private static final int DESCRIBED_VISITS = 8;

  private final WatchedPool pool;
  private @Nullable Lane last;
  private int lastSite;

  /** The tallies of the thread that entered last. */
  private final List<Tally> open = new ArrayList<>(2);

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

  /**
   * The thread of {@code lane} enters. Its {@code tally} then needs no check until another does.
   */
  void enter(Lane lane, int type, int site, @Nullable Tally tally) {
    if (pool.type.threadSafe || pool.type.perThread || (type & PoolType.LOCKS) != 0) {
      if (tally != null) {
        tally.open();
      }
      return;
    }
    synchronized (this) {
      if (lane != last) {
        take(lane, site);
      }
      if (tally != null && tally.openTo == Tally.CLOSED) {
        tally.open();
        if (tally.site() != 0 || !open.contains(tally)) {
          open.add(tally);
        }
      }
    }
  }

  private void take(Lane lane, int site) {
    Lane previous = last;
    for (int i = 0; i < open.size(); i++) {
      open.get(i).openTo = Tally.CLOSED;
    }
    open.clear();
    first = previous == null ? lane.id : first;
    if (previous != null) {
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
