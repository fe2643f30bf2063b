package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.LostStamps;
import dev.lifeguard.agent.ledger.SiteCounters;
import org.jspecify.annotations.Nullable;

/**
 * The objects from one site and one pool that have not come back, and what that says. All times are
 * on the pool's clock, which counts acquires.
 */
final class Survivors {
  /** An object is late once it has been out longer than any that came back, and then overdue. */
  private static final int OVERDUE_FACTOR = 2;

  private static final int MIN_OVERDUE = 4;
  private static final int GENERATIONS = Long.SIZE;
  private static final int MIN_GENERATIONS = 4;

  /** Fewer than this are not worth a word unless they are proven leaks. */
  private static final int MIN_GROWTH = 16;

  /** The share of the site's life that may pass with no survivor: at first, within, and at last. */
  private static final double MAX_HEAD = 0.35;

  private static final double MAX_GAP = 0.5;
  private static final double MAX_TAIL = 0.4;

  /** A pause in the growth that is shorter than this share of the site's life means nothing. */
  private static final double MIN_PAUSE = 0.04;

  /** Objects in use at the last census. */
  long inUse;

  /** Of the objects that were collected in use, how many their pool is known to have outlived. */
  long provenLost;

  /** How many had been collected, and how busy the pool had been, when that was last noticed. */
  long noticedLost;

  long operationsWhenNoticed;

  private long late;
  private long overdue;

  /** A bit for each stretch of time, from the first acquire on, that left a late object. */
  private long generations;

  private long inSecondQuarter;
  private long inSecondHalf;
  private float now;
  private float since;
  private float longest;

  /** The end of the last generation. */
  private float horizon;

  void startCensus(SiteCounters siteCounters, float clock) {
    inUse = 0;
    late = 0;
    overdue = 0;
    generations = 0;
    inSecondQuarter = 0;
    inSecondHalf = 0;
    now = clock;
    since = siteCounters.since;
    longest = siteCounters.longest;
    // The clock lags by up to a 128th, so anything that recent may only seem old.
    horizon = now - longest - now / GENERATIONS - 2;
  }

  void add(float stamp) {
    inUse++;
    addUnreturned(stamp, 1);
  }

  /** Collected objects have not come back either, whether or not their pool outlived them. */
  void addCollected(@Nullable LostStamps stamps) {
    for (int period = 0; stamps != null && period < LostStamps.PERIODS; period++) {
      if (stamps.count(period) > 0) {
        addUnreturned(stamps.end(period), stamps.count(period));
      }
    }
  }

  private void addUnreturned(float stamp, long objects) {
    late += now - stamp > longest ? objects : 0;
    if (stamp < horizon && stamp >= since) {
      float when = (stamp - since) / (horizon - since);
      generations |= 1L << Math.min(GENERATIONS - 1, (int) (when * GENERATIONS));
      inSecondQuarter += when >= 0.25 && when < 0.5 ? objects : 0;
      inSecondHalf += when >= 0.5 ? objects : 0;
      overdue += stamp < overdueBefore() ? objects : 0;
    }
  }

  private float overdueBefore() {
    return horizon - (OVERDUE_FACTOR - 1) * longest;
  }

  /**
   * Whether all that is missing is the ordinary traffic of a site that returns its objects, as when
   * a game lets go of its world as it ends.
   */
  boolean allInFlight(SiteCounters siteCounters) {
    return late == 0 && returned(siteCounters) >= 10 * siteCounters.lost;
  }

  /**
   * The number that have leaked, or 0 without proof, beyond {@link #provenLost}: overdue objects
   * from all through the run, at a site that does return others. {@code busy} says whether the game
   * still uses the pool.
   */
  long piledUp(SiteCounters siteCounters, boolean busy) {
    long returned = returned(siteCounters);
    long missing = inUse + siteCounters.lost;
    float life = now - since;
    boolean returnsOthers = returned > Math.min(MIN_GROWTH, missing / 100);
    // Filling a level looks the same while it lasts: most objects stay, and a few are turned down.
    boolean mayBeLoading = missing > 2 * returned && (!busy || life < now * (1 - MAX_HEAD));
    boolean longEnough = life >= now / 4 && overdueBefore() - since >= life / 3;
    boolean proven =
        returnsOthers
            && !mayBeLoading
            && longEnough
            && overdue >= MIN_OVERDUE
            && fromTheStart()
            && stillGrowing();
    // The youngest are lost too, if they are no more than the site loses in so short a time.
    boolean noneInFlight = missing - late <= 1 + late * (now - horizon) / (horizon - since);
    return proven ? Math.max(0, (noneInFlight ? missing : late) - provenLost) : 0;
  }

  /** The number that are growing with no proof of a leak, or 0. */
  long growing(boolean busy) {
    return busy && overdue >= MIN_GROWTH && stillGrowing() ? late : 0;
  }

  private long returned(SiteCounters siteCounters) {
    return siteCounters.acquires - inUse - siteCounters.lost;
  }

  private boolean fromTheStart() {
    // Where lives are long, a clean start may be an earlier and shorter level that was unloaded.
    boolean longLives = longest > (now - since) / 10;
    double head = longLives ? Math.min(MAX_HEAD, 1.25 * usualPause()) : MAX_HEAD;
    return Long.numberOfTrailingZeros(generations) <= head * GENERATIONS;
  }

  private boolean stillGrowing() {
    // A cache that fills takes ever fewer. Steady growth would give the second half twice as many.
    boolean levellingOff = inSecondHalf + MIN_OVERDUE < inSecondQuarter;
    return Long.bitCount(generations) >= MIN_GENERATIONS
        && !levellingOff
        && Long.numberOfLeadingZeros(generations) <= Math.min(MAX_TAIL, usualPause()) * GENERATIONS
        && longestGap() <= MAX_GAP * GENERATIONS;
  }

  /** A leak that is rare, or comes in bursts, pauses for this share of its life without ending. */
  private double usualPause() {
    return Math.max(MIN_PAUSE, Math.max(3.0 / late, 1.25 * longestGap() / GENERATIONS));
  }

  private int longestGap() {
    int longestGap = 0;
    for (long rest = generations >>> Long.numberOfTrailingZeros(generations);
        rest > 1 || rest < 0; ) {
      int gap = Long.numberOfTrailingZeros(rest >>> 1);
      longestGap = Math.max(longestGap, gap);
      rest = rest >>> 1 >>> gap;
    }
    return longestGap;
  }
}
