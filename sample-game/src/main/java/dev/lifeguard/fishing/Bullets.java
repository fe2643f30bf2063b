package dev.lifeguard.fishing;

import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.PoolSettings;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** The bullets in flight. Spent ones go back to their pool at the end of the frame. */
final class Bullets {
  final List<Bullet> flying = new ArrayList<>();
  final Generator<Bullet.Side, Launch, Bullet> pool;
  final boolean pooling;

  private final Queue<Bullet> spent = new ArrayDeque<>();
  private final ErrorLog errors;
  private final Fault fault;

  Bullets(PoolSettings settings, boolean pooling, ErrorLog errors, Fault fault) {
    this.pooling = pooling;
    this.errors = errors;
    this.fault = fault;
    // Bug: thousands are made and kept "to be safe", where a few dozen are ever in flight.
    boolean hoard = fault == Fault.OVERSIZED;
    PoolSettings kept = hoard ? settings.sweepBatch(0) : settings.minIdle(4);
    pool = new Generator<>(side -> new Bullet(side, fault), Bullet::launch, kept);
    if (pooling) {
      pool.prewarm(hoard ? 2_000 : 4, Bullet.Side.values());
    }
  }

  /** For the game without pools. */
  Bullet create(Bullet.Side side, Launch launch) {
    Bullet bullet = new Bullet(side, fault);
    bullet.launch(launch);
    return bullet;
  }

  void fly() {
    for (int i = flying.size() - 1; i >= 0; i--) {
      Bullet bullet = flying.get(i);
      bullet.move();
      boolean leftBySide = bullet.x < 0 || bullet.x > World.WIDTH;
      if (leftBySide && fault == Fault.LEAK) {
        flying.remove(i); // Bug: it is dropped, but never released.
      } else if (leftBySide || bullet.y < 0) {
        spent.add(flying.remove(i));
      }
    }
  }

  void explode(Bullet bullet, boolean madeCatch) {
    flying.remove(bullet);
    spent.add(bullet);
    if (madeCatch && fault == Fault.DOUBLE_RELEASE) {
      pool.release(bullet); // Bug: releaseSpent will release it too.
    }
  }

  void releaseSpent() {
    if (!pooling) {
      spent.clear();
    }
    while (!spent.isEmpty()) {
      try {
        pool.release(spent.remove());
      } catch (IllegalStateException e) {
        errors.add(e);
      }
    }
  }
}
