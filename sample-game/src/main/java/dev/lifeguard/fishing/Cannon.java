package dev.lifeguard.fishing;

import java.util.List;

/** A cannon on the sea bed. It picks its own targets until a player takes it over. */
final class Cannon {
  static final double Y = World.HEIGHT - 46;
  static final double BARREL = 58;
  static final int RELOAD_FRAMES = 12;

  private static final int SHOTS_PER_CHARGE = 5;

  final double x;
  final Bullet.Side side;

  /** Where it points, as a vector of length 1. */
  double dx;

  double dy = -1;
  int reloading;

  private final Launch launch = new Launch();
  private boolean manned;
  private boolean triggerHeld;
  private boolean triggerPulled;
  private long shots;

  Cannon(double x, Bullet.Side side, int firstShotIn) {
    this.x = x;
    this.side = side;
    reloading = firstShotIn;
  }

  /** The player's input. A click that is over before the next frame still fires. */
  void control(double targetX, double targetY, boolean trigger) {
    manned = true;
    triggerPulled |= trigger && !triggerHeld;
    triggerHeld = trigger;
    aimAt(targetX, targetY);
  }

  void update(List<Fish> fish, Bullets bullets, Dice dice) {
    if (reloading > 0) {
      reloading--;
    } else if (!manned) {
      Fish target = fish.get(dice.below(fish.size()));
      aimAt(target.x + dice.between(-60, 60), target.y);
      fire(bullets);
    } else if (triggerHeld || triggerPulled) {
      triggerPulled = false;
      fire(bullets);
    }
  }

  private void aimAt(double targetX, double targetY) {
    double across = targetX - x;
    double up = Math.min(targetY - Y, -1);
    double distance = Math.sqrt(across * across + up * up);
    dx = across / distance;
    dy = up / distance;
  }

  private void fire(Bullets bullets) {
    launch.from(x + dx * BARREL, Y + dy * BARREL).moving(dx * Bullet.SPEED, dy * Bullet.SPEED);
    Bullet bullet =
        bullets.pooling ? bullets.pool.acquire(side, launch) : bullets.create(side, launch);
    if (++shots % SHOTS_PER_CHARGE == 0) {
      bullet.charged = true;
    }
    bullets.flying.add(bullet);
    reloading = RELOAD_FRAMES;
  }
}
