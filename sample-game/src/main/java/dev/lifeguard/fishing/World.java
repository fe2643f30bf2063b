package dev.lifeguard.fishing;

import dev.lifeguard.pool.Distributor;
import dev.lifeguard.pool.PoolSettings;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The whole game, a frame at a time. It knows no screen and no real time. */
final class World {
  static final int WIDTH = 1280;
  static final int HEIGHT = 720;
  static final int FRAMES_PER_SECOND = 60;

  private static final int MOST_IDLE_NETS = 32;

  /** A pool, under the name that the player sees. */
  record NamedPool(String name, Distributor<?, ?> figures) {}

  final Sea sea;
  final Bullets bullets;
  final Particles particles;
  final Nets nets;
  final Target target;
  final Cannon player = new Cannon(WIDTH * 0.5, Bullet.Side.PLAYER, 0);
  final List<Cannon> cannons =
      List.of(
          new Cannon(WIDTH * 0.12, Bullet.Side.CREW, 4),
          player,
          new Cannon(WIDTH * 0.88, Bullet.Side.CREW, 8));
  final List<NamedPool> pools;

  private final Dice dice;
  private final ErrorLog errors;
  private long frame;
  private long score;
  private long catches;
  private int fewestFish;
  private int mostFish;

  World(Options options, PrintStream log) {
    errors = new ErrorLog(log);
    Fault fault = options.fault();
    PoolSettings settings = PoolSettings.defaults().clock(() -> frame * 1000 / FRAMES_PER_SECOND);
    boolean pooling = options.pooling();
    dice = new Dice(options.seed());
    sea = new Sea(settings, pooling, dice, fault);
    bullets = new Bullets(settings, pooling, errors, fault);
    particles = new Particles(settings, pooling, dice, errors, fault);
    nets = new Nets(pooling ? new NetPool(MOST_IDLE_NETS, fault) : null);
    target = new Target(pooling);
    pools =
        List.of(
            new NamedPool("fish", sea.pool.distributor()),
            new NamedPool("bullets", bullets.pool.distributor()),
            new NamedPool("bubbles", particles.bubbles.distributor()),
            new NamedPool("rewards", particles.rewards.distributor()));
    fewestFish = sea.fish.size();
    mostFish = sea.fish.size();
  }

  long frame() {
    return frame;
  }

  long score() {
    return score;
  }

  long errors() {
    return errors.count();
  }

  void step() {
    frame++;
    sea.swim();
    for (int i = 0; i < cannons.size(); i++) {
      cannons.get(i).update(sea.fish, bullets, dice);
    }
    bullets.fly();
    resolveHits();
    sea.restock(frame);
    nets.update();
    particles.update(frame);
    bullets.releaseSpent();
    fewestFish = Math.min(fewestFish, sea.fish.size());
    mostFish = Math.max(mostFish, sea.fish.size());
  }

  private void resolveHits() {
    for (int i = bullets.flying.size() - 1; i >= 0; i--) {
      Bullet bullet = bullets.flying.get(i);
      Fish fish = fishHitBy(bullet);
      if (fish != null) {
        hit(bullet, fish);
      }
    }
  }

  private @Nullable Fish fishHitBy(Bullet bullet) {
    for (int i = 0; i < sea.fish.size(); i++) {
      Fish fish = sea.fish.get(i);
      if (bullet.isWithin(0.8 * fish.type().radius, fish)) {
        return fish;
      }
    }
    return null;
  }

  private void hit(Bullet bullet, Fish fish) {
    nets.cast(bullet.x, bullet.y);
    if (bullet.type() == Bullet.Side.PLAYER) {
      target.hit(fish, bullet);
    }
    fish.wound(bullet.damage());
    boolean caught = fish.health <= 0;
    if (caught) {
      int points = sea.land(fish);
      score += points;
      catches++;
      particles.reward(bullet.x, bullet.y, points);
    }
    bullets.explode(bullet, caught);
  }

  List<String> summary() {
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%d frames: score %d, %d caught, %d to %d fish in the sea, %d errors",
            frame,
            score,
            catches,
            fewestFish,
            mostFish,
            errors()));
    for (NamedPool pool : pools) {
      Distributor<?, ?> figures = pool.figures();
      lines.add(
          String.format(
              Locale.ROOT,
              "%s: %d in use, %d idle, %d created, %d destroyed",
              pool.name(),
              figures.inUse(),
              figures.idle(),
              figures.created(),
              figures.destroyed()));
    }
    return lines;
  }
}
