package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Supplier;

/** Short runs on either side of the line between a leak and a long life, with a type for each. */
public final class Traffic {
  private static final int NEVER = 1_000_000;

  public static class Thing {
    int endsAt;
  }

  public static final class AmongLongLives extends Thing {}

  public static final class InBursts extends Thing {}

  public static final class UpToTheLastAcquire extends Thing {}

  public static final class OutlivingItsPool extends Thing {}

  public static final class WithALocalPool extends Thing {}

  public static final class LevellingOffLate extends Thing {}

  public static final class FillingACache extends Thing {}

  public static final class InALongerLevel extends Thing {}

  public static final class AfterATinyLevel extends Thing {}

  public static final class LetGoAtTheEnd extends Thing {}

  private static final List<Object> KEPT = new ArrayList<>();

  private Traffic() {}

  public static void main(String[] args) {
    if (args.length > 0) {
      play(WithALocalPool::new, 1_000, frame -> frame % 10 == 0 ? NEVER : 0);
      Garbage.collectYoung();
      return;
    }
    KEPT.add(play(AmongLongLives::new, 300, frame -> frame % 10 == 0 ? NEVER : 60));
    KEPT.add(play(InBursts::new, 5_800, frame -> frame % 1_000 >= 980 ? NEVER : 10));
    KEPT.add(play(UpToTheLastAcquire::new, 100, frame -> frame % 10 == 9 ? NEVER : 0));
    KEPT.add(play(OutlivingItsPool::new, 1_000, frame -> frame % 10 == 0 ? NEVER : 0).live());
    KEPT.add(
        play(LevellingOffLate::new, 3_000, frame -> frame % 10 == 0 && frame < 2_700 ? NEVER : 3));
    Set<Integer> cached = new HashSet<>();
    Random random = new Random(1);
    KEPT.add(
        play(FillingACache::new, 5_000, frame -> cached.add(random.nextInt(1_000)) ? NEVER : 0));
    KEPT.add(
        play(
            InALongerLevel::new,
            3_500,
            frame -> frame % 10 != 0 ? 3 : frame < 500 ? 499 - frame : NEVER));
    KEPT.add(play(LetGoAtTheEnd::new, 3_000, frame -> 50).pool());
    KEPT.add(play(AfterATinyLevel::new, 100_000, frame -> frame < 3 ? 3 : NEVER));
    Garbage.collect();
  }

  private record World(Pool<Thing> pool, List<Thing> live) {}

  /** Acquires one object in each frame, and releases it after {@code life} more. */
  private static World play(Supplier<Thing> maker, int frames, IntUnaryOperator life) {
    Pool<Thing> pool = new MakerPool<>(maker);
    List<Thing> mortal = new ArrayList<>();
    List<Thing> live = new ArrayList<>();
    for (int frame = 0; frame < frames; frame++) {
      Thing thing = pool.obtain(); // @spawn
      thing.endsAt = frame + life.applyAsInt(frame);
      (thing.endsAt < NEVER ? mortal : live).add(thing);
      for (int i = mortal.size() - 1; i >= 0; i--) {
        if (mortal.get(i).endsAt == frame) {
          pool.free(mortal.remove(i));
        }
      }
    }
    live.addAll(mortal);
    return new World(pool, live);
  }
}
