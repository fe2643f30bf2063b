package com.example.counts;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;

/**
 * Does random things, right and wrong, to real pools, and prints each as "operation pool object".
 * Objects stray between two of the pools, and are released twice to the others.
 */
public final class RandomPlay {
  public static final List<Integer> CAPS = List.of(1_000_000, 6, 1_000_000, 3);

  /** The agent keeps the state of a plain object in a table, and of a marked one in the object. */
  static class Plain {}

  static final class Marked extends Plain implements Pool.Poolable {
    @Override
    public void reset() {}
  }

  private record Lease(int pool, Object object) {}

  private final Random random;
  private final Supplier<Object> maker;
  private final List<Pool<Object>> pools = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> ids = new IdentityHashMap<>();
  private final List<Lease> held = new ArrayList<>();
  private final StringBuilder log = new StringBuilder();

  private RandomPlay(long seed) {
    random = new Random(seed);
    maker = seed % 2 == 0 ? Plain::new : Marked::new;
    pools.add(new MakerPool<>(() -> create(0), CAPS.get(0))); // @pool-0
    pools.add(new MakerPool<>(() -> create(1), CAPS.get(1))); // @pool-1
    pools.add(new MakerPool<>(() -> create(2), CAPS.get(2))); // @pool-2
    pools.add(new MakerPool<>(() -> create(3), CAPS.get(3))); // @pool-3
  }

  public static void main(String[] args) {
    RandomPlay play = new RandomPlay(Long.parseLong(args[0]));
    for (int step = 0; step < 20_000; step++) {
      play.step();
    }
    while (!play.held.isEmpty()) {
      play.releaseOne();
    }
    System.out.print(play.log);
  }

  private void step() {
    int pool = random.nextInt(pools.size());
    int dice = random.nextInt(100);
    if (dice < 50 || held.isEmpty()) {
      held.add(new Lease(pool, note("acquire", pool, pools.get(pool).obtain())));
    } else if (dice < 90) {
      releaseOne();
    } else if (dice < 92) {
      releaseInBulk(pool);
    } else if (dice < 94) {
      release(pool, maker.get());
    } else if (dice < 95) {
      pools.get(pool).clear();
      note("clear", pool, null);
    } else {
      misuse(takeLease());
    }
  }

  private void releaseOne() {
    Lease lease = takeLease();
    release(lease.pool, lease.object);
  }

  private void releaseInBulk(int pool) {
    Array<Object> batch = new Array<>();
    for (Lease lease : held) {
      if (lease.pool == pool) {
        batch.add(note("release", pool, lease.object));
      }
    }
    held.removeIf(lease -> lease.pool == pool);
    pools.get(pool).freeAll(batch);
  }

  private void misuse(Lease lease) {
    if (lease.pool < 2) {
      release(1 - lease.pool, lease.object);
    } else {
      release(lease.pool, lease.object);
      release(lease.pool, lease.object);
    }
  }

  private void release(int pool, Object object) {
    pools.get(pool).free(note("release", pool, object));
  }

  private Lease takeLease() {
    return held.remove(random.nextInt(held.size()));
  }

  private Object create(int pool) {
    return note("create", pool, maker.get());
  }

  private Object note(String operation, int pool, Object object) {
    ids.putIfAbsent(object, ids.size());
    log.append(operation).append(' ').append(pool).append(' ').append(ids.get(object)).append('\n');
    return object;
  }
}
