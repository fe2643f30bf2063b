package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.Book;
import dev.lifeguard.agent.ledger.LostStamps;
import org.jspecify.annotations.Nullable;

/**
 * The objects from one site and one pool that have not come back, and what that says. All times are
 * on the pool's clock, which counts acquires.
 */
final class Survivors {
  /** An object is overdue once it has been out this many times longer than any that came back. */
  private static final int OVERDUE_FACTOR = 4;

  private static final int GENERATIONS = Long.SIZE;
  private static final int MIN_GENERATIONS = 4;

  /** Fewer than this are not worth a word unless they are proven leaks. */
  private static final int MIN_GROWTH = 16;

  /** The share of the site's life that may pass with no survivor: at first, within, and at last. */
  private static final double MAX_HEAD = 0.35;

  private static final double MAX_GAP = 0.5;
  private static final double MAX_TAIL = 0.08;
  private static final double MAX_SPARSE_TAIL = 0.4;

  /** Objects in use at the last census. */
  long inUse;

  /** Of the objects that were collected in use, how many their pool is known to have outlived. */
  long provenLost;

  /** How many had been collected, and how busy the pool had been, when that was last noticed. */
  long noticedLost;

  long operationsWhenNoticed;

  private long late;
  private long overdue;
  private long generations;
  private float now;
  private float since;
  private float longest;
  private float cutoff;

  void startCensus(Book book, float clock) {
    inUse = 0;
    late = 0;
    overdue = 0;
    generations = 0;
    now = clock;
    since = book.since;
    longest = book.longest;
    // The clock lags by up to a 128th, so anything that recent may only seem old.
    cutoff = now - OVERDUE_FACTOR * longest - now / GENERATIONS - 2;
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
    if (stamp < cutoff && stamp >= since) {
      overdue += objects;
      generations |=
          1L << Math.min(GENERATIONS - 1, (int) ((stamp - since) / (cutoff - since) * GENERATIONS));
    }
  }

  /**
   * The number that have leaked, or 0 without proof, beyond {@link #provenLost}: overdue objects
   * from all through the run, at a site that does return others. {@code busy} says whether the game
   * still uses the pool.
   */
  long piledUp(Book book, boolean busy) {
    long returned = book.acquires - inUse - book.lost;
    float life = now - since;
    // Filling a level looks the same while it lasts: most objects stay, and a few are turned down.
    boolean mayBeLoading = inUse + book.lost > returned && (!busy || life < now * (1 - MAX_HEAD));
    boolean longEnough = life >= now / 4 && cutoff - since >= life / 2;
    boolean fromTheStart = Long.numberOfTrailingZeros(generations) <= MAX_HEAD * GENERATIONS;
    boolean proven = returned > 0 && !mayBeLoading && longEnough && fromTheStart && stillGrowing();
    return proven ? Math.max(0, late - provenLost) : 0;
  }

  /** The number that are growing with no proof of a leak, or 0. */
  long growing(boolean busy) {
    return busy && overdue >= MIN_GROWTH && stillGrowing() ? late : 0;
  }

  private boolean stillGrowing() {
    // A rare leak leaves gaps by chance; three times the mean gap is not yet a sign that it ended.
    double tail = Math.min(MAX_SPARSE_TAIL, Math.max(MAX_TAIL, 3.0 / overdue));
    return Long.bitCount(generations) >= MIN_GENERATIONS
        && Long.numberOfLeadingZeros(generations) <= tail * GENERATIONS
        && longestGap() <= MAX_GAP * GENERATIONS;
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
