package dev.lifeguard.agent.judge.leak;

/** Decides whether the number of objects that one site has in use keeps rising. */
final class GrowthRule {
  /** A smaller number, or a smaller rise, is not worth a finding. */
  private static final int MIN_GROWTH = 16;

  /** The site's count at two earlier searches; the older is at least half of the acquires ago. */
  private long olderCount;

  private long newerCount;
  private long newerAcquires;

  /** The site's count at the first search after the pool's first release, or -1 before that. */
  private long firstCountInPlay = -1;

  /**
   * Call it once for each search.
   *
   * @param objects the site's objects in use
   * @param peaks the pool's peak use in each of its latest windows, the current one first
   */
  boolean isRising(AcquireTimes objects, long[] peaks, long poolInUse, long poolAcquires) {
    if (poolAcquires >= 2 * newerAcquires) {
      olderCount = newerCount;
      newerCount = objects.total();
      newerAcquires = poolAcquires;
    }
    long oldestPeak = peaks[peaks.length - 1];
    // In a young pool, the oldest peak dates from the first filling, and any later one is higher.
    boolean levelSinceFilling = objects.total() <= firstCountInPlay * 5 / 4;
    if (firstCountInPlay < 0 && poolInUse < poolAcquires) {
      firstCountInPlay = objects.total();
    }

    boolean someStayBehind = objects.stillPilesUp() && Math.max(peaks[0], peaks[1]) > oldestPeak;
    // A first-in, first-out backlog has no old objects, and shows only in the pool's figures.
    boolean sharesRise =
        objects.recent() >= (poolInUse - oldestPeak) / 2
            || poolInUse == poolAcquires
            || (olderCount > 0 && objects.total() >= olderCount * 7 / 4);
    boolean risesWithPool =
        keepsRising(peaks, poolInUse) && sharesRise && objects.total() > olderCount * 5 / 4;
    return objects.total() >= MIN_GROWTH && !levelSinceFilling && (someStayBehind || risesWithPool);
  }

  private static boolean keepsRising(long[] peaks, long inUse) {
    // The current window is left out, since it may have only just begun.
    for (int window = 2; window < peaks.length; window++) {
      if (peaks[window] == 0 || peaks[window] >= peaks[window - 1]) {
        return false;
      }
    }
    long oldest = peaks[peaks.length - 1];
    return inUse >= peaks[1] * 9 / 10 && inUse - oldest >= Math.max(MIN_GROWTH, oldest / 4);
  }
}
