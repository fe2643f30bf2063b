package dev.lifeguard.fishing;

import java.util.List;

/** One class for every species. */
final class Fish extends Body<Species> {
  private static final int FLINCH_FRAMES = 8;
  private static final int FRAMES_PER_TURN = 170;

  int shoal;
  int health;
  int worth;

  /** Frames for which it still shows a hit. */
  int flinch;

  /** The speed that it tends to: above 0 to the right, below 0 to the left. */
  private double cruise;

  Fish(Species species) {
    super(species);
  }

  @Override
  void launch(Launch launch) {
    super.launch(launch);
    cruise = launch.vx;
    health = type().health;
    worth = type().worth;
  }

  @Override
  protected void onRelease() {
    worth = 0;
    flinch = 0;
  }

  /** Stays with its shoal, {@code all} from {@code start} to {@code end}, without crowding it. */
  void swim(List<Fish> all, int start, int end) {
    double ax = (cruise - vx) * 0.03;
    double ay = (climb() - vy) * 0.03;
    double pull = 0.0004 / (end - start);
    for (int i = start; i < end; i++) {
      Fish mate = all.get(i);
      double attraction = isWithin(2 * type().radius, mate) ? -0.0015 : pull;
      ax += (mate.x - x) * attraction;
      ay += (mate.y - y) * attraction;
    }
    vx += ax;
    vy += ay;
    flinch = Math.max(0, flinch - 1);
    move();
  }

  /** A shoal rises and sinks together, and keeps clear of the surface and the cannons. */
  private double climb() {
    if (y < Sea.SHALLOWEST || y > Sea.DEEPEST) {
      return y < Sea.SHALLOWEST ? 0.5 : -0.5;
    }
    return (age / FRAMES_PER_TURN + shoal) % 2 == 0 ? 0.35 : -0.35;
  }

  void wound(int damage) {
    health -= damage;
    flinch = FLINCH_FRAMES;
  }

  boolean hasSwumAway() {
    return cruise > 0 ? x > World.WIDTH + 2 * type().radius : x < -2 * type().radius;
  }
}
