package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.ledger.objects.ObjectState;

/**
 * Remembers how many of a site's objects the game held, and for how long. That tells an object that
 * was dropped alone from those that were let go together, at the end of a level or the game.
 */
final class HeldObjects {
  /** The clock by which objects are stamped lags by up to this part of a site's acquires. */
  private static final double CLOCK_LAG = 1.0 / 128;

  /** Stale references can hold a few objects, so it takes this many to show a level in play. */
  private static final int MIN_LEVEL = 8;

  private final SiteHistory site;
  private final PoolHistory pool;
  private final SiteSample sample;

  // As of the latest complete search while the pool was in play.
  private int countBefore;
  private boolean piledUpBefore;
  private float greatestAge;
  private long poolAcquiresBefore;
  private boolean poolWasOnlyFilled;

  /** Objects that are held from the start have no age limit, however young they were then. */
  private boolean heldFromTheStart;

  HeldObjects(SiteHistory site) {
    this.site = site;
    pool = site.pool;
    sample = site.sample;
  }

  /** Takes in the sample of a complete search before the game's end. */
  void remember() {
    if (pool.reachable && (pool.acquiredSinceLastSearch || outnumber(sample.suspects))) {
      countBefore = sample.held.total();
      piledUpBefore |= sample.held.pilesUp();
      greatestAge = Math.max(greatestAge, pool.releases() - sample.oldestHeld);
      poolAcquiresBefore = pool.totals.acquires;
      poolWasOnlyFilled = pool.totals.inUse == pool.totals.acquires;
      heldFromTheStart = countBefore > 0 && sample.oldestHeld == 0;
    }
  }

  /** False if the object may have been live when the game let go of a whole level, or ended. */
  boolean wasDroppedAlone(ObjectState state) {
    float age = pool.releases() - state.releasesAtAcquire();
    boolean tooOld = wasSeenInPlay() && !heldFromTheStart && age > greatestAge + 1 + clockLag();
    return tooOld || wereNotAllDropped();
  }

  /** Whether the game still holds objects from here, held none before, or has released those. */
  boolean wereNotAllDropped() {
    float releasesSinceYoungest = pool.releases() - sample.youngest;
    boolean countWasPartial = poolWasOnlyFilled && pool.totals.acquires > poolAcquiresBefore;
    boolean released =
        !countWasPartial
            && sample.all.total() > 0
            && !site.hasPending()
            && releasesSinceYoungest >= countBefore + clockLag();
    // A search during an acquire finds that buffer held, though it is only passing through.
    int inPassing = site.line.pool.isReferenceCounted() ? 1 : 0;
    return sample.held.total() > 0 || (wasSeenInPlay() && (countBefore <= inPassing || released));
  }

  /** Whether the game holds more than are missing. A resource has no pool to have gone with. */
  boolean outnumber(long missing) {
    int count = sample.held.total();
    return pool.isResource() || (pool.reachable && count >= MIN_LEVEL && count > missing);
  }

  /** Whether the run was over before a search could show if the game meant to keep a pile. */
  boolean endedWithAnUnsearchedPile() {
    // Disposables that were held to the end have no returned ones to be told from.
    return pool.reachable
        && !site.line.pool.isDisposable()
        && !piledUpBefore
        && poolAcquiresBefore < pool.totals.acquires / 4
        && sample.unreached.pilesUp();
  }

  /** Nothing is known of a level that came and went between two searches. */
  private boolean wasSeenInPlay() {
    return pool.isResource() || poolAcquiresBefore > 0;
  }

  private double clockLag() {
    return Math.floor(site.counters.acquires * CLOCK_LAG);
  }
}
