package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.CreationCost;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.PerformanceTimeline;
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
        List.of(),
        performance("Thing"));
  }

  /** A game with no fault, whose garbage makes a frame long. */
  static Report stuttering() {
    return new Report(
        List.of(run("a", "day.jfr")),
        List.of(pool("Pool<Thing>", "Thing", 1000, false)),
        List.of(),
        List.of(),
        performance("Thing"));
  }

  /** Two runs in which the game supplied that text wherever it can supply any. */
  static Report named(String text) {
    return new Report(
        List.of(run(text, text), run("a", text)),
        List.of(pool(text, text, 1000, true)),
        List.of(leak(text, text)),
        List.of(text),
        performance(text));
  }

  private static Performance performance(String text) {
    List<PerformanceTimeline.Point> points =
        LongStream.rangeClosed(1, POINTS)
            .mapToObj(
                i ->
                    new PerformanceTimeline.Point(
                        i * DAY / POINTS, 1_000_000_000, 60, i * 1_000_000, 0, i << 20))
            .toList();
    Allocation allocation = new Allocation(Allocation.Category.OTHER, text, text, List.of());
    List<GarbageSite> sites = List.of(new GarbageSite(site(text), allocation, 0.9, 90, false));
    return new Performance(
        new FrameStats(text, 6000, 16_000_000, 2_000_000, 90_000_000, 1, 1, 0, 0),
        new GcStats(1, 70_000_000, 70_000_000, 70_000_000, 0, 0, 0),
        new Garbage(6_000_000, 100_000_000_000L, 6_000_000, 6000, 100, true, 0, sites),
        new PerformanceTimeline(
            text,
            0,
            points,
            List.of(new Timeline.Pause(DAY / 2, 70_000_000)),
            List.of(),
            List.of(new PerformanceTimeline.LongFrame(DAY / 2, 90_000_000, 70_000_000, text))));
  }

  static Run run(String id, String source) {
    Instant end = START.plusMillis(DAY);
    return new Run(
        id,
        source,
        1,
        START,
        end,
        2,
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
                  return new Timeline.Sample(
                      times.get(i), inUse, 60 - inUse % 9, inUse + 60, leaks ? i / 2 : 0);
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
        new PoolFacts(
            text, text, site(text), null, 1, true, false, false, false, false, -1, 32, text, false),
        new CreationCost(64, false, false, false),
        new Counts(
            acquires, acquires - inUse, last.created(), 0, 10, inUse, inUse, inUse, 60, 0, 0),
        inUse,
        leaks ? FindingKind.LEAK : null,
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
        new FindingRuns(
            List.of(new FindingRuns.InRun("a", text, POINTS)),
            2,
            text,
            pool(pool, text, 1, true).timeline()),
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
