package dev.lifeguard.agent.ledger.calls;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.IdentityHashes;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * Finds one thread's {@link CallCounter} for a site and a pool: in one of two shared caches, or
 * else in its hash table.
 */
public final class CallCounterTable {
  /**
   * The counter last used at each site. Threads have different slots, so they share no cache line.
   */
  static final @Nullable CallCounter[] RECENT = new CallCounter[Character.MAX_VALUE + 1];

  /** For a site that serves several pools. It is read only if {@link #RECENT} has that site. */
  private static final @Nullable CallCounter[] RECENT_BY_POOL = new CallCounter[1 << 13];

  /** Opened because no stack walk could be had. */
  private static final Set<CallCounter> OF_UNKNOWN_SITES = ConcurrentHashMap.newKeySet();

  private static final int REPLACE_EVERY = 1024;

  /** Slots for each counter, at the least. Each collision is a mispredicted branch. */
  private static final int SPARSENESS = 8;

  /** A call that brings this site is the quarantine's own, and is not counted. */
  public static int uncountedSite = -1;

  private final ThreadState threadState;
  private @Nullable CallCounter[] slots = new CallCounter[4];
  private int size;
  private int misses;

  CallCounterTable(ThreadState threadState) {
    this.threadState = threadState;
  }

  /** The counter that this thread last used at this site, if it is still open. */
  @ForceInline
  public static @Nullable CallCounter recent(ThreadState threadState, int type, int site) {
    return ifOpen(RECENT[slot(threadState, site)], threadState, type, site);
  }

  /** As above, for this pool or its group. */
  @ForceInline
  public static @Nullable CallCounter recent(
      ThreadState threadState, int type, int site, Object pool) {
    CallCounter counter = recent(threadState, type, site);
    if (counter == null || counter.refersTo(pool) || counter.pool.isNewestMember(pool)) {
      return counter;
    }
    counter = ifOpen(RECENT_BY_POOL[slot(threadState, site, pool)], threadState, type, site);
    return counter != null && counter.refersTo(pool) ? counter : null;
  }

  @ForceInline
  private static @Nullable CallCounter ifOpen(
      @Nullable CallCounter counter, ThreadState threadState, int type, int site) {
    return counter != null
            && counter.openTo == CallCounter.caller(threadState, CallCounter.key(type, site))
        ? counter
        : null;
  }

  /** Gives the next calls from unknown sites the chance of a stack walk. */
  public static void closeUnknownSites() {
    for (Iterator<CallCounter> open = OF_UNKNOWN_SITES.iterator(); open.hasNext(); ) {
      CallCounter counter = open.next();
      open.remove();
      counter.close();
    }
  }

  static void forgetRecent() {
    OF_UNKNOWN_SITES.clear();
    Arrays.fill(RECENT, null);
    Arrays.fill(RECENT_BY_POOL, null);
  }

  @ForceInline
  private static int slot(ThreadState threadState, int site) {
    // The first case is a constant address wherever the pool's method is inlined.
    return threadState == ThreadState.first
        ? (char) site
        : (char) (site + (threadState.threadId << 9) + 256);
  }

  @ForceInline
  private static int slot(ThreadState threadState, int site, Object pool) {
    return (slot(threadState, site) + IdentityHashes.guess(pool)) & (RECENT_BY_POOL.length - 1);
  }

  /** The counter for a call that is starting, or null if the call is not to be counted. */
  @ForceInline
  public @Nullable CallCounter enter(int type, int site, Object pool) {
    CallCounter known = find(CallCounter.key(type, site), pool);
    if (known == null || !known.isOpen()) {
      return open(type, site, pool);
    }
    boolean hasOtherPool = recent(threadState, type, site) != null;
    @Nullable CallCounter[] cache = hasOtherPool ? RECENT_BY_POOL : RECENT;
    int slot = hasOtherPool ? slot(threadState, site, pool) : slot(threadState, site);
    // Two counters that share a slot would pay a write barrier at each call to replace each other.
    if (cache[slot] == null || (++misses & (REPLACE_EVERY - 1)) == 0) {
      store(cache, slot, known);
    }
    return known;
  }

  /** The slow path defers a call while earlier ones are waiting. */
  public @Nullable CallCounter openSlowPathOnly(int type, int site, Object pool) {
    CallCounter counter = open(type, site, pool);
    if (counter != null) {
      counter.closeFastPaths();
    }
    return counter;
  }

  @DontInline
  private @Nullable CallCounter open(int type, int site, Object pool) {
    long mark = OwnCost.begin();
    CallCounter counter = openUnmeasured(type, site, pool);
    OwnCost.end(mark);
    return counter;
  }

  private @Nullable CallCounter openUnmeasured(int type, int site, Object pool) {
    WatchedPool watched = STATUS.running ? PoolType.of(type).watch(pool) : null;
    if (watched == null || watched.dismissed() || site == uncountedSite) {
      return null;
    }
    if (DeferredCalls.QUEUE.isReplaying()) {
      // This thread's stack and identity say nothing about the call.
      return findOrAdd(CallCounter.key(type, site), watched);
    }
    int key = CallCounter.key(type, site != 0 ? site : STATUS.listener.findSite(watched));
    CallCounter counter = findOrAdd(key, watched);
    boolean opens = watched.confirmed();
    if (opens && counter.site() == 0 && !counter.isOpen()) {
      OF_UNKNOWN_SITES.add(counter);
    }
    watched.enter(threadState, type, counter.site(), opens ? counter : null);
    if (opens) {
      store(RECENT, slot(threadState, counter.site()), counter);
    }
    return counter;
  }

  /** While calls are deferred the cache stays empty, since only a miss has them counted. */
  private static void store(@Nullable CallCounter[] cache, int slot, CallCounter counter) {
    if (DeferredCalls.QUEUE.end == 0) {
      cache[slot] = counter;
    }
  }

  public CallCounter findOrAdd(int key, WatchedPool pool) {
    CallCounter counter = find(key, pool.get());
    if (counter != null) {
      return counter;
    }
    StackHeadroom.requireForCounting();
    return add(new CallCounter(threadState, key, pool));
  }

  private @Nullable CallCounter find(int key, @Nullable Object pool) {
    @Nullable CallCounter[] run = slots;
    int i = spread(key, System.identityHashCode(pool));
    CallCounter counter = run[i & (run.length - 1)];
    while (counter != null && !(counter.key == key && counter.refersTo(pool))) {
      counter = run[++i & (run.length - 1)];
    }
    return counter;
  }

  private CallCounter add(CallCounter counter) {
    if (SPARSENESS * (size + 1) > slots.length) {
      rebuild();
    }
    put(counter);
    return counter;
  }

  private void rebuild() {
    @Nullable CallCounter[] old = slots;
    int live = 0;
    for (CallCounter counter : old) {
      live += counter == null || counter.refersTo(null) ? 0 : 1;
    }
    slots = new CallCounter[Integer.highestOneBit(live + 1) * 4 * SPARSENESS];
    size = 0;
    for (CallCounter counter : old) {
      if (counter != null && !counter.refersTo(null)) {
        put(counter);
      }
    }
  }

  private void put(CallCounter counter) {
    int i = spread(counter.key, counter.pool.hash);
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = counter;
    size++;
  }

  private static int spread(int key, int poolHash) {
    return key * 31 + poolHash;
  }
}
