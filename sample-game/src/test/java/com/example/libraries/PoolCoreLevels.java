package com.example.libraries;

import dev.lifeguard.pool.CheckedPool;
import dev.lifeguard.pool.PoolSettings;
import dev.lifeguard.pool.Pooled;
import dev.lifeguard.pool.SimplePool;
import java.util.ArrayList;
import java.util.List;

/** Plays levels with pool-core's pools of one class, and prints their own figures. */
public final class PoolCoreLevels {
  public static final class Spark {}

  public static final class Repeated {}

  public static final class Ember {}

  public static final class Ship extends Pooled.Unkeyed {
    Ship escort;

    @Override
    protected void onRelease() {
      if (escort != null) {
        escort.release();
        escort = null;
      }
    }
  }

  private static final PoolSettings CAPPED = PoolSettings.defaults().maxIdle(400);
  private static final SimplePool<Spark> SPARKS = new SimplePool<>(Spark::new, CAPPED); // @sparks
  private static final CheckedPool<Ship> SHIPS = new CheckedPool<>(Ship::new, CAPPED); // @ships
  private static final SimplePool<Repeated> REPEATED = new SimplePool<>(Repeated::new);

  private static final SimplePool<Ember> EMBERS = new SimplePool<>(Ember::new);

  private PoolCoreLevels() {}

  public static void main(String[] args) {
    SPARKS.prewarm(50);
    SHIPS.prewarm(50);
    for (int level = 0; level < 4; level++) {
      SPARKS.releaseAll(); // @all-sparks
      SHIPS.releaseAll(); // @all-ships
      for (int frame = 0; frame < 300; frame++) {
        playFrame();
      }
    }
    SPARKS.clear();
    SHIPS.clear();
    System.out.printf("%d %d %d%n", SPARKS.inUse(), SPARKS.created(), SPARKS.destroyed());
    System.out.printf("%d %d %d%n", SHIPS.inUse(), SHIPS.created(), SHIPS.destroyed());

    quitDuringALongLevel();

    Repeated repeated = REPEATED.acquire();
    REPEATED.acquire();
    REPEATED.release(repeated);
    REPEATED.release(repeated); // @unrefused
  }

  private static void quitDuringALongLevel() {
    EMBERS.acquire();
    EMBERS.releaseAll();
    for (int i = 0; i < 2_000; i++) {
      Ember ember = EMBERS.acquire();
      if (i % 2 == 0) {
        EMBERS.release(ember);
      }
    }
  }

  /** What it leaves in use is for the end of the level to release. */
  private static void playFrame() {
    List<Spark> sparks = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      sparks.add(SPARKS.acquire()); // @spark
    }
    SPARKS.releaseEach(sparks.subList(0, 1)); // @some-sparks
    Ship escort = SHIPS.acquire(); // @escort
    SHIPS.acquire().escort = escort;
    SHIPS.releaseEach(List.of(SHIPS.acquire())); // @some-ships
  }
}
