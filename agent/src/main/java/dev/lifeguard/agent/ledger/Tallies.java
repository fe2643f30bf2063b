package dev.lifeguard.agent.ledger;

import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** All of one lane's tallies, for calls that {@link #RECENT} does not answer. */
final class Tallies {
  /**
   * The tally last used at each site. Threads have different slots, so they share no cache line.
   */
  private static final @Nullable Tally[] RECENT = new Tally[Character.MAX_VALUE + 1];

  /** Opened because no stack walk could be had. */
  private static final Set<Tally> OF_UNKNOWN_SITES = ConcurrentHashMap.newKeySet();

  private static final int REPLACE_EVERY = 1024;

  /** Slots for each tally, at the least. Each collision is a mispredicted branch. */
  private static final int SPARSENESS = 8;

  private final Lane lane;
  private @Nullable Tally[] slots = new Tally[4];
  private int size;
  private int misses;

  Tallies(Lane lane) {
    this.lane = lane;
  }

  /** The tally that this thread last used at this site, if it is still open. */
  @ForceInline
  static @Nullable Tally recent(Lane lane, int type, int site) {
    Tally tally = RECENT[slot(lane, site)];
    return tally != null && tally.openTo == Tally.caller(lane, Tally.key(type, site))
        ? tally
        : null;
  }

  /** Gives the next calls from unknown sites the chance of a stack walk. */
  static void closeUnknownSites() {
    for (Iterator<Tally> open = OF_UNKNOWN_SITES.iterator(); open.hasNext(); ) {
      Tally tally = open.next();
      open.remove();
      tally.openTo = Tally.CLOSED;
    }
  }

  static void forgetRecent() {
    OF_UNKNOWN_SITES.clear();
    Arrays.fill(RECENT, null);
  }

  @ForceInline
  private static int slot(Lane lane, int site) {
    // The first case is a constant address wherever the pool's method is inlined.
    return lane == Lane.busiest ? (char) site : (char) (site + (lane.threadId << 9) + 256);
  }

  /** The tally for a call that is starting, or null if the call is not to be counted. */
  @DontInline
  @Nullable Tally enter(int type, int site, Object pool) {
    Tally known = find(Tally.key(type, site), pool);
    if (known == null || known.openTo == Tally.CLOSED) {
      return open(type, site, pool);
    }
    // A site that serves many pools would pay a write barrier each time to replace its
    // tally.
    if ((++misses & (REPLACE_EVERY - 1)) == 0) {
      RECENT[slot(lane, site)] = known;
    }
    return known;
  }

  @DontInline
  private @Nullable Tally open(int type, int site, Object pool) {
    WatchedPool watched = Ledger.running ? PoolType.of(type).watch(pool) : null;
    if (watched == null || watched.dismissed() || site == Standing.uncountedSite) {
      return null;
    }
    int key = Tally.key(type, site != 0 ? site : Ledger.observer.findSite(watched));
    Tally tally = find(key, pool);
    if (tally == null) {
      tally = add(new Tally(lane, key, watched));
    }
    boolean opens = watched.confirmed();
    if (opens && tally.site() == 0 && tally.openTo == Tally.CLOSED) {
      OF_UNKNOWN_SITES.add(tally);
    }
    watched.turns.enter(lane, type, tally.site(), opens ? tally : null);
    if (opens) {
      RECENT[slot(lane, tally.site())] = tally;
    }
    return tally;
  }

  private @Nullable Tally find(int key, Object pool) {
    @Nullable Tally[] run = slots;
    int i = spread(key, System.identityHashCode(pool));
    Tally tally = run[i & (run.length - 1)];
    while (tally != null && !(tally.key == key && tally.refersTo(pool))) {
      tally = run[++i & (run.length - 1)];
    }
    return tally;
  }

  private Tally add(Tally tally) {
    if (SPARSENESS * (size + 1) > slots.length) {
      rebuild();
    }
    put(tally);
    return tally;
  }

  private void rebuild() {
    @Nullable Tally[] old = slots;
    int live = 0;
    for (Tally tally : old) {
      live += tally == null || tally.refersTo(null) ? 0 : 1;
    }
    slots = new Tally[Integer.highestOneBit(live + 1) * 4 * SPARSENESS];
    size = 0;
    for (Tally tally : old) {
      if (tally != null && !tally.refersTo(null)) {
        put(tally);
      }
    }
  }

  private void put(Tally tally) {
    int i = spread(tally.key, tally.pool.hash);
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = tally;
    size++;
  }

  private static int spread(int key, int poolHash) {
    return key * 31 + poolHash;
  }
}
