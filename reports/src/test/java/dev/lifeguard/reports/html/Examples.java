package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolFacts;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.model.Stack;
import dev.lifeguard.reports.model.Timeline;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Reports that would take a real game a day to produce. */
final class Examples {
  private static final Instant START = Instant.parse("2026-05-01T09:00:00Z");
  private static final long DAY = Duration.ofDays(1).toMillis();
  private static final int POINTS = Timeline.MAX_POINTS;

  private Examples() {}

  /** Pool n has n thousand acquires, and the busiest leaks one object for each sample. */
  static Report dayLong(int pools) {
    return new Report(
        List.of(run("a", "day.jfr")),
        IntStream.iterate(pools, n -> n > 0, n -> n - 1)
            .mapToObj(n -> pool("Pool<Thing" + n + ">", "Thing", n * 1000L, n == pools))
            .toList(),
        List.of(leak("Pool<Thing" + pools + ">", "Thing")),
        List.of());
  }

  /** Two runs in which the game supplied that text wherever it can supply any. */
  static Report named(String text) {
    return new Report(
        List.of(run(text, text), run("a", text)),
        List.of(pool(text, text, 1000, true)),
        List.of(leak(text, text)),
        List.of(text));
  }

  static Run run(String id, String source) {
    Instant end = START.plusMillis(DAY);
    return new Run(
        id,
        source,
        1,
        START,
        end,
        "1",
        "17",
        "standard",
        "sampled",
        false,
        false,
        false,
        Run.Ending.OTHER,
        Run.Gaps.NONE,
        null);
  }

  private static Pool pool(String name, String text, long acquires, boolean leaks) {
    List<Long> times =
        LongStream.rangeClosed(1, POINTS).map(i -> i * DAY / POINTS).boxed().toList();
    List<Timeline.Sample> samples =
        IntStream.range(0, POINTS)
            .mapToObj(
                i -> {
                  long inUse = leaks ? i + 1 : 40 + i * 7 % 13;
                  return new Timeline.Sample(times.get(i), inUse, 60 - inUse % 9, inUse + 60);
                })
            .toList();
    Timeline.Sample last = samples.get(POINTS - 1);
    Timeline timeline =
        new Timeline(
            "a",
            DAY,
            samples,
            List.of(new Timeline.Sweep(DAY / 4, 5), new Timeline.Sweep(DAY * 3 / 4, 5)),
            times.stream().map(time -> new Timeline.Pause(time, 3_000_000)).toList(),
            leaks
                ? List.of(new Timeline.FirstSeen(DAY / 2, text, "leak", Severity.ERROR))
                : List.of());
    long inUse = last.inUse();
    return new Pool(
        name,
        text,
        new PoolFacts(text, text, site(text), null, 1, true, false, false, -1, 32, text, false),
        new Counts(acquires, acquires - inUse, last.created(), 0, 10, inUse, inUse, inUse, 60, 0),
        inUse,
        1,
        List.of(new SiteUse(site(text), acquires, 0, inUse), new SiteUse(null, 0, 9, 0)),
        timeline);
  }

  private static Finding leak(String pool, String text) {
    Stack stack =
        new Stack(
            List.of(
                new Stack.Frame("lib.Pool.obtain(Pool.java:1)", false),
                new Stack.Frame("lib.Pools.obtain(Pools.java:2)", false),
                new Stack.Frame(text, true)));
    return new Finding(
        text,
        Finding.Aliases.NONE,
        "leak",
        Severity.ERROR,
        pool,
        text,
        POINTS,
        1,
        START.plusMillis(DAY / 2),
        text,
        text,
        text,
        List.of(new Place(Place.Role.AT, "acquired at", site(text))),
        new Finding.Evidence(
            Stack.NONE, stack, text, text, text, text, text, List.of(text), 1, false, false));
  }

  private static Site site(String text) {
    return new Site(text, text, text, 3);
  }
}
