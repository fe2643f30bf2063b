package dev.lifeguard.reports.live;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Report;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** How fast each pool's counts rose between the last two figures that a running game wrote. */
public final class PoolRates {
  /** Figures that are closer than this, as around a fault, would give erratic rates. */
  private static final long MIN_MILLIS = 500;

  private @Nullable Report earlier;
  private @Nullable Report latest;

  /** Takes the report on the recording as it is now. */
  public void update(Report report) {
    if (latest == null || millisBetween(latest, report) >= MIN_MILLIS) {
      earlier = latest;
      latest = report;
    }
  }

  /** The rise of one count in a second. Empty until the pool has been seen twice. */
  public OptionalLong perSecond(Pool pool, ToLongFunction<Counts> count) {
    if (earlier == null || latest == null) {
      return OptionalLong.empty();
    }
    Counts from = countsOf(pool, earlier);
    Counts to = countsOf(pool, latest);
    if (from == null || to == null) {
      return OptionalLong.empty();
    }
    long rise = count.applyAsLong(to) - count.applyAsLong(from);
    return OptionalLong.of(Math.round(1000.0 * rise / millisBetween(earlier, latest)));
  }

  private static @Nullable Counts countsOf(Pool pool, Report report) {
    for (Pool other : report.pools()) {
      if (other.name().equals(pool.name()) && other.type().equals(pool.type())) {
        return other.counts();
      }
    }
    return null;
  }

  private static long millisBetween(Report from, Report to) {
    return Duration.between(lastSeen(from), lastSeen(to)).toMillis();
  }

  private static Instant lastSeen(Report report) {
    return report.runs().get(report.runs().size() - 1).lastSeen();
  }
}
