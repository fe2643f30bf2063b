package dev.lifeguard.reports.model;

/**
 * The garbage collector's pauses. Times are nanoseconds.
 *
 * @param longestAtMost more than {@code longest} if only the sum of some pauses is known
 * @param explicit how many of {@code count} the game asked for with {@code System.gc()}
 * @param ownCount collections that the agent asked for; the other figures leave them out
 */
public record GcStats(
    long count,
    long longest,
    long longestAtMost,
    long total,
    long explicit,
    long ownCount,
    long ownTotal) {

  public static final GcStats NONE = new GcStats(0, 0, 0, 0, 0, 0, 0);

  public GcStats plus(GcStats other) {
    return new GcStats(
        count + other.count,
        Math.max(longest, other.longest),
        Math.max(longestAtMost, other.longestAtMost),
        total + other.total,
        explicit + other.explicit,
        ownCount + other.ownCount,
        ownTotal + other.ownTotal);
  }
}
