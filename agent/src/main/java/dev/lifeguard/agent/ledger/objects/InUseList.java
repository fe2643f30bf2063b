package dev.lifeguard.agent.ledger.objects;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * The objects that are in use, for a pool that can take them all back at once. A single release
 * does not search the list: it may hold idle objects and repeats, which readers skip.
 */
public final class InUseList {
  private static final int MIN_CAPACITY = 1024;

  public final List<ObjectState> states = new ArrayList<>();
  private int capacity = MIN_CAPACITY;

  public synchronized void add(ObjectState state) {
    // Most pools hand out the objects that came back last.
    while (!states.isEmpty() && isStale(states.get(states.size() - 1), state)) {
      states.remove(states.size() - 1);
    }
    if (states.size() >= capacity) {
      compact();
    }
    states.add(state);
  }

  /** Leaves each object that is in use on the list once. */
  public synchronized void compact() {
    Set<ObjectState> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    states.removeIf(state -> state.idle() || state.refersTo(null) || !seen.add(state));
    capacity = Math.max(MIN_CAPACITY, 4 * states.size());
  }

  private static boolean isStale(ObjectState listed, ObjectState added) {
    return listed == added || listed.idle();
  }
}
