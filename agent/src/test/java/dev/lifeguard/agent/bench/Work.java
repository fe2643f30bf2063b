package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import io.netty.util.ResourceLeakDetector;
import io.netty.util.ResourceLeakDetectorFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One thread's objects in use. Each round releases 64 of them and acquires 64. */
final class Work {
  static final int PAIRS = 64;

  private static final boolean NETTY = System.getProperty("io.netty.leakDetection.level") != null;
  private static final ResourceLeakDetector<Thing> DETECTOR = NETTY ? detector() : null;

  private final Scenario scenario;
  private final Pool<Thing>[] pools;
  private final Thing[] held;

  /** Which slots each round frees; no slot twice in one round. */
  private final int[] order;

  private final Array<Thing> batch = new Array<>(PAIRS);
  private final Consumer<Thing> free;
  private final Supplier<Thing> obtain;
  private int next;

  /** What the agent must have counted. */
  long acquires;

  long releases;

  Work(Scenario scenario, Pool<Thing>[] pools) {
    this.scenario = scenario;
    this.pools = pools;
    free = pools[0]::free;
    obtain = pools[0]::obtain;
    held = new Thing[scenario.inUse()];
    order = order(scenario);
    if (scenario != Scenario.SHORT_LIVED) {
      for (int slot = 0; slot < held.length; slot++) {
        held[slot] =
            track(
                scenario == Scenario.TWO_THREADS
                    ? PoolMaker.Shared.RECYCLER.get()
                    : pools[slot % pools.length].obtain());
      }
      acquires = held.length;
    }
  }

  void round() {
    int from = next;
    next = (from + PAIRS) & (order.length - 1);
    switch (scenario) {
      case FIFTY_POOLS -> manyPools(from);
      case FACADE -> facade(from);
      case METHOD_REFERENCE -> byReference(from);
      case BULK -> bulk(from);
      case SHORT_LIVED -> shortLived();
      case TWO_THREADS -> recycled(from);
      default -> direct(pools[0], from);
    }
    acquires += PAIRS;
    releases += PAIRS;
  }

  private void direct(Pool<Thing> pool, int from) {
    for (int i = from; i < from + PAIRS; i++) {
      pool.free(untrack(held[order[i]]));
    }
    refill(pool, from);
  }

  private void refill(Pool<Thing> pool, int from) {
    for (int i = from; i < from + PAIRS; i++) {
      held[order[i]] = track(pool.obtain());
    }
  }

  private void manyPools(int from) {
    for (int i = from; i < from + PAIRS; i++) {
      pools[order[i] % pools.length].free(untrack(held[order[i]]));
    }
    for (int i = from; i < from + PAIRS; i++) {
      held[order[i]] = track(pools[order[i] % pools.length].obtain());
    }
  }

  private void recycled(int from) {
    for (int i = from; i < from + PAIRS; i++) {
      Thing.Recycled thing = (Thing.Recycled) untrack(held[order[i]]);
      thing.handle.recycle(thing);
    }
    for (int i = from; i < from + PAIRS; i++) {
      held[order[i]] = track(PoolMaker.Shared.RECYCLER.get());
    }
  }

  private void facade(int from) {
    for (int i = from; i < from + PAIRS; i++) {
      Pools.free(untrack(held[order[i]]));
    }
    for (int i = from; i < from + PAIRS; i++) {
      held[order[i]] = track(Pools.obtain(Thing.Marked.class));
    }
  }

  private void byReference(int from) {
    for (int i = from; i < from + PAIRS; i++) {
      free.accept(untrack(held[order[i]]));
    }
    for (int i = from; i < from + PAIRS; i++) {
      held[order[i]] = track(obtain.get());
    }
  }

  private void bulk(int from) {
    batch.size = 0;
    for (int i = from; i < from + PAIRS; i++) {
      batch.add(untrack(held[order[i]]));
    }
    pools[0].freeAll(batch);
    refill(pools[0], from);
  }

  private void shortLived() {
    Pool<Thing> pool = PoolMaker.pool(Thing.Marked::new, Integer.MAX_VALUE);
    for (int done = 0; done < PAIRS; done += held.length) {
      for (int slot = 0; slot < held.length; slot++) {
        held[slot] = track(pool.obtain());
      }
      for (Thing thing : held) {
        pool.free(untrack(thing));
      }
    }
  }

  private static Thing track(Thing thing) {
    if (NETTY) {
      thing.tracker = DETECTOR.track(thing);
    }
    return thing;
  }

  private static Thing untrack(Thing thing) {
    if (NETTY && thing.tracker != null) {
      thing.tracker.close(thing);
    }
    return thing;
  }

  private static int[] order(Scenario scenario) {
    int count = Math.max(PAIRS, scenario.inUse());
    List<Integer> slots = new ArrayList<>();
    for (int slot = 0; slot < count; slot++) {
      slots.add(scenario == Scenario.LIFO ? count - 1 - slot % PAIRS : slot);
    }
    // Long enough that no branch predictor learns it.
    int[] order = new int[Math.max(count, 1 << 14)];
    Random random = new Random(1);
    for (int i = 0; i < order.length; i++) {
      if (i % count == 0 && scenario != Scenario.FIFO && scenario != Scenario.LIFO) {
        Collections.shuffle(slots, random);
      }
      order[i] = slots.get(i % count);
    }
    return order;
  }

  private static ResourceLeakDetector<Thing> detector() {
    return ResourceLeakDetectorFactory.instance().newResourceLeakDetector(Thing.class);
  }
}
