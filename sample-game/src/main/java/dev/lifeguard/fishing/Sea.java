package dev.lifeguard.fishing;

import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.PoolSettings;
import java.util.ArrayList;
import java.util.List;

/** The fish: shoals swim in from the sides, and leave or are caught. */
final class Sea {
  static final int FEWEST_FISH = 80;
  static final int MOST_FISH = 114;
  static final double SHALLOWEST = 110;
  static final double DEEPEST = 500;

  /** With five visitors, each stays away for 12 minutes: long enough to be swept. */
  private static final int FRAMES_PER_SEASON = 3 * 60 * World.FRAMES_PER_SECOND;

  private static final int FRAMES_PER_SHOAL = 30;
  private static final int MOST_OF_A_RESIDENT = 32;
  private static final int MOST_OF_A_VISITOR = 6;

  /** The fish of one shoal are next to each other. */
  final List<Fish> fish = new ArrayList<>(MOST_FISH);

  final Generator<Species, Launch, Fish> pool;

  private final Launch launch = new Launch();
  private final boolean pooling;
  private final Dice dice;
  private final Fault fault;
  private int shoals;

  Sea(PoolSettings settings, boolean pooling, Dice dice, Fault fault) {
    this.pooling = pooling;
    this.dice = dice;
    this.fault = fault;
    pool = new Generator<>(Fish::new, Fish::launch, settings);
    if (pooling) {
      pool.prewarm(20, Species.RESIDENTS);
    }
    restock(0);
  }

  static Species visitor(long frame) {
    return Species.VISITORS.get((int) (frame / FRAMES_PER_SEASON % Species.VISITORS.size()));
  }

  void swim() {
    for (int start = 0, end = 0; start < fish.size(); start = end) {
      while (end < fish.size() && fish.get(end).shoal == fish.get(start).shoal) {
        end++;
      }
      for (int i = start; i < end; i++) {
        fish.get(i).swim(fish, start, end);
      }
    }
    for (int i = fish.size() - 1; i >= 0; i--) {
      if (fish.get(i).hasSwumAway()) {
        Fish gone = fish.remove(i);
        if (pooling) {
          gone.release();
        }
      }
    }
  }

  /** Takes a caught fish out of the sea, and says what it pays. */
  int land(Fish caught) {
    int worth = caught.worth;
    fish.remove(caught);
    if (pooling) {
      caught.release();
    }
    if (fault == Fault.USE_AFTER_RELEASE) {
      return caught.worth; // Bug: the release has reset it, so the catch pays nothing.
    }
    return worth;
  }

  void restock(long frame) {
    if (frame % FRAMES_PER_SHOAL == 0) {
      addShoal(frame);
    }
    while (fish.size() < FEWEST_FISH) {
      addShoal(frame);
    }
  }

  private void addShoal(long frame) {
    int pick = dice.below(Species.RESIDENTS.size() + 1);
    boolean resident = pick < Species.RESIDENTS.size();
    Species species = resident ? Species.RESIDENTS.get(pick) : visitor(frame);
    int size = species.largestShoal - dice.below(species.largestShoal / 2 + 1);
    int most = resident ? MOST_OF_A_RESIDENT : MOST_OF_A_VISITOR;
    if (fish.size() + size > MOST_FISH || count(species) + size > most) {
      return;
    }
    double spread = species.radius * Math.sqrt(size);
    double margin = spread + 2 * species.radius;
    boolean fromLeft = dice.below(2) == 0;
    double edge = fromLeft ? -margin : World.WIDTH + margin;
    double x = frame == 0 ? dice.between(0, World.WIDTH) : edge;
    double y = dice.between(SHALLOWEST, DEEPEST);
    launch.moving((fromLeft ? 1 : -1) * species.speed * dice.between(0.85, 1.15), 0);
    shoals++;
    for (int i = 0; i < size; i++) {
      launch.from(x + dice.between(-spread, spread), y + dice.between(-spread, spread));
      Fish added = pooling ? pool.acquire(species, launch) : create(species);
      added.shoal = shoals;
      fish.add(added);
    }
  }

  /** For the game without pools. */
  private Fish create(Species species) {
    Fish created = new Fish(species);
    created.launch(launch);
    return created;
  }

  private int count(Species species) {
    int count = 0;
    for (int i = 0; i < fish.size(); i++) {
      count += fish.get(i).type() == species ? 1 : 0;
    }
    return count;
  }
}
