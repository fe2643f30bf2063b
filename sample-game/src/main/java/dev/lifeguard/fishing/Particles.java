package dev.lifeguard.fishing;

import dev.lifeguard.fishing.Particle.Look;
import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.PoolSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Bubbles that rise and pop, and the coins and points that a catch leaves, each from its pool. */
final class Particles {
  private static final int FRAMES_PER_BUBBLE = 10;
  private static final int COINS_PER_CATCH = 6;

  final List<Particle> shown = new ArrayList<>();
  final Generator<Look, Launch, Particle> bubbles;
  final Generator<Look, Launch, Particle> rewards;

  private final Executor worker = Executors.newSingleThreadExecutor(Particles::workerThread);
  private final Launch launch = new Launch();
  private final boolean pooling;
  private final Dice dice;
  private final ErrorLog errors;
  private final Fault fault;

  Particles(PoolSettings settings, boolean pooling, Dice dice, ErrorLog errors, Fault fault) {
    this.pooling = pooling;
    this.dice = dice;
    this.errors = errors;
    this.fault = fault;
    bubbles = new Generator<>(this::newBubble, Particle::launch, settings);
    // Bug: one catch alone needs more coins than this cap keeps.
    PoolSettings rewardSettings = fault == Fault.UNDERSIZED ? settings.maxIdle(1) : settings;
    rewards = new Generator<>(Particle::new, Particle::launch, rewardSettings);
  }

  void reward(double x, double y, int points) {
    launch.from(x, y);
    for (int i = 0; i < COINS_PER_CATCH; i++) {
      launch.moving(dice.between(-1.4, 1.4), dice.between(-0.6, 1.8));
      shown.add(pooling ? rewards.acquire(Look.COIN, launch) : create(Look.COIN));
    }
    launch.moving(0, -0.8);
    Particle label = pooling ? rewards.acquire(Look.POINTS, launch) : create(Look.POINTS);
    label.points = points;
    shown.add(label);
  }

  void update(long frame) {
    if (frame % FRAMES_PER_BUBBLE == 0) {
      launch.from(dice.between(0, World.WIDTH), World.HEIGHT);
      launch.moving(dice.between(-0.2, 0.2), dice.between(-4, -1.2));
      shown.add(pooling ? bubbles.acquire(Look.BUBBLE, launch) : create(Look.BUBBLE));
    }
    for (int i = shown.size() - 1; i >= 0; i--) {
      Particle particle = shown.get(i);
      particle.move();
      if (particle.age >= particle.type().lifetime) {
        expire(shown.remove(i));
      }
    }
  }

  private void expire(Particle particle) {
    Look look = particle.type();
    if (look == Look.BUBBLE && fault != Fault.CROSS_THREAD) {
      pop(particle.x, particle.y);
    }
    if (!pooling) {
      return;
    }
    // Bug: points are rewards too, but only coins are sent back there.
    boolean isReward = look == Look.COIN || (look == Look.POINTS && fault != Fault.WRONG_POOL);
    try {
      (isReward ? rewards : bubbles).release(particle);
    } catch (IllegalArgumentException e) {
      errors.add(e);
    }
  }

  private void pop(double x, double y) {
    launch.from(x, y).moving(0, 0);
    shown.add(pooling ? bubbles.acquire(Look.POP, launch) : create(Look.POP));
  }

  /** For the game without pools. */
  private Particle create(Look look) {
    Particle particle = new Particle(look);
    particle.launch(launch);
    return particle;
  }

  private Particle newBubble(Look look) {
    boolean popsOnWorker = look == Look.BUBBLE && fault == Fault.CROSS_THREAD;
    return popsOnWorker ? new Particle(look, this::popOnWorker) : new Particle(look);
  }

  /** Bug: the worker acquires while the game's thread is still inside the same pool's release. */
  private void popOnWorker(Particle bubble) {
    double x = bubble.x;
    double y = bubble.y;
    CompletableFuture.runAsync(() -> pop(x, y), worker).join();
  }

  private static Thread workerThread(Runnable work) {
    Thread thread = new Thread(work, "effects");
    thread.setDaemon(true);
    return thread;
  }
}
