package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** All of one lane's gates, for calls that {@link Lane#recent} does not answer. */
final class Gates {
  private static final int MAX_RECENT = 4096;
  private static final int REPLACE_EVERY = 16;

  private final Lane lane;

  private @Nullable Gate[] slots = new Gate[4];

  private int size;
  private int misses;

  Gates(Lane lane) {
    this.lane = lane;
  }

  /** The gate for a call that is starting, or null if the call is not to be counted. */
  @DontInline
  @Nullable Gate enter(int type, int site, Object pool) {
    Gate known = site == 0 ? null : find(Gate.key(type, site), pool);
    if (known != null && known.user == known.pool.user && known.pool.confirmed()) {
      remember(known);
      return known;
    }
    return Ledger.running ? enter(type, site, PoolType.of(type).watch(pool), pool) : null;
  }

  @Nullable Gate enter(int type, int site, WatchedPool watched, Object pool) {
    if (watched.dismissed()) {
      return null;
    }
    int key = Gate.key(type, site != 0 ? site : Ledger.observer.findSite(watched));
    Gate gate = find(key, pool);
    if (gate == null) {
      gate = add(new Gate(lane, key, watched));
    }
    if ((type & PoolType.LOCKS) != 0) {
      watched.threadSafe = true;
    }
    if (watched.threadSafe) {
      gate.user = watched.user;
    } else {
      gate.user = lane.id;
      if (watched.user != lane.id) {
        watched.turns.take(lane, gate.site());
      }
    }
    // An unknown site stays out, so that each call from one has the chance of a stack walk.
    if (gate.site() != 0 && watched.confirmed()) {
      lane.recent[key & (lane.recent.length - 1)] = gate;
    }
    return gate;
  }

  /** A site that serves many pools would pay a write barrier each time to replace its gate. */
  private void remember(Gate gate) {
    int index = gate.key & (lane.recent.length - 1);
    if (lane.recent[index] == null || (++misses & (REPLACE_EVERY - 1)) == 0) {
      lane.recent[index] = gate;
    }
  }

  private @Nullable Gate find(int key, Object pool) {
    for (int i = spread(key, System.identityHashCode(pool)); ; i++) {
      Gate gate = slots[i & (slots.length - 1)];
      if (gate == null || (gate.key == key && gate.pool.refersTo(pool))) {
        return gate;
      }
    }
  }

  private Gate add(Gate gate) {
    if (2 * (size + 1) > slots.length) {
      rebuild();
    }
    put(gate);
    return gate;
  }

  private void rebuild() {
    @Nullable Gate[] old = slots;
    int live = 0;
    for (Gate gate : old) {
      live += gate == null || gate.pool.refersTo(null) ? 0 : 1;
    }
    slots = new Gate[Integer.highestOneBit(live + 1) * 8];
    size = 0;
    lane.recent = new Gate[Math.min(MAX_RECENT, 8 * slots.length)];
    for (Gate gate : old) {
      if (gate != null && !gate.pool.refersTo(null)) {
        put(gate);
      }
    }
  }

  private void put(Gate gate) {
    int i = spread(gate.key, gate.pool.hash);
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = gate;
    size++;
  }

  private static int spread(int key, int poolHash) {
    return key * 31 + poolHash;
  }
}
