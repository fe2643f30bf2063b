package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.counters.SiteCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;

/**
 * Decides whether a site's objects pile up in a registry, such as Box2D's list of bodies, when
 * nothing else holds them.
 */
final class RegistryPile {
  /** A pile that shrinks below this many objects is no finding any more. */
  private static final int MIN_OBJECTS = 4;

  private final AcquireLine line;
  private final PoolHistory pool;
  private final SiteCounters counters;
  private final SiteSample sample;

  /** For disposables, how many only a registry held at each search. */
  private final RisingCount disposables = new RisingCount();

  private boolean exists;

  /** What this pile has added to the line's count. */
  private long counted;

  RegistryPile(SiteHistory site) {
    line = site.line;
    pool = site.pool;
    counters = site.counters;
    sample = site.sample;
  }

  boolean exists() {
    return exists;
  }

  /** Whether the sample shows a new pile; in a pool, at a site from which others do come back. */
  boolean starts(SearchTrigger trigger) {
    long returned = counters.acquires - counters.collected - sample.all.total();
    return !exists
        && !line.droppedByDesign
        && isRising(trigger)
        && (line.pool.isDisposable() || (returned > 0 && !trigger.atExit()))
        && !pool.mayReleaseAll();
  }

  /** Judges the pile anew, once the sample is complete. */
  void update(SearchTrigger trigger) {
    boolean someCameBack = sample.stillPiledUp + counters.collectedPiledUp < counted;
    if (starts(trigger)) {
      exists = true;
    } else if (exists && (pool.mayReleaseAll() || (someCameBack && !isRising(trigger)))) {
      exists = false;
    }
  }

  /** Takes in the sample of a complete search before the game's end. */
  void remember() {
    int twice = Math.min(disposables.latest(), sample.registryOnly.total());
    line.onlyInRegistry = line.pool.isDisposable() && twice >= MIN_OBJECTS ? twice : 0;
    disposables.add(sample.registryOnly.total());
  }

  /** What was there before anything had come back is scenery, such as a level's walls. */
  boolean isScenery(ObjectState state) {
    return !line.pool.isDisposable()
        && state.releasesAtAcquire() == 0
        && sample.registryOnly.startsWithABatch();
  }

  /** {@code marked} is how many objects the latest search marked as piled up. */
  void updateLine(int marked) {
    long size = marked + counters.collectedPiledUp;
    size = exists && size >= MIN_OBJECTS ? size : 0;
    line.piledUp += size - counted;
    counted = size;
  }

  private boolean isRising(SearchTrigger trigger) {
    if (!line.pool.isDisposable()) {
      return sample.registryOnly.pilesUp();
    }
    // At exit the registry may be all that is left of the game, so only earlier searches count.
    int count = sample.registryOnly.total();
    return count >= MIN_OBJECTS
        && disposables.hasKeptRising(trigger.atExit() ? disposables.latest() : count);
  }
}
