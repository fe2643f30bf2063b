package dev.lifeguard.reports.jmc.pages;

import dev.lifeguard.reports.jmc.Section;
import dev.lifeguard.reports.jmc.pages.Chart.Colour;
import dev.lifeguard.reports.jmc.pages.Chart.Series;
import dev.lifeguard.reports.jmc.pages.Chart.Style;
import dev.lifeguard.reports.jmc.pages.PageContent.Cell;
import dev.lifeguard.reports.jmc.pages.PageContent.Details;
import dev.lifeguard.reports.jmc.pages.PageContent.Row;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.PerformanceTimeline;
import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Timeline.Pause;
import dev.lifeguard.reports.performance.GarbageRemedy;
import dev.lifeguard.reports.performance.PerformanceSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToLongFunction;

/** Frames, collections and the heap on one time axis, below the lines that make garbage. */
final class FramesPage {
  private static final double NANOS_PER_SECOND = 1e9;

  private FramesPage() {}

  static PageContent of(Report report) {
    if (!report.performance().measured()) {
      return PageContent.of("This recording's agent did not measure frames and garbage.");
    }
    PerformanceSummary summary = new PerformanceSummary(report);
    List<String> sentences = new ArrayList<>(List.of(summary.stutter()));
    sentences.addAll(figures(summary));
    List<Chart> charts = charts(report);
    return new PageContent(
        sentences,
        List.of("Garbage From", "Share", "Amount", "Class"),
        GarbageRemedy.top(report).stream().map(remedy -> row(remedy, charts)).toList(),
        new Details(List.of(), charts));
  }

  static List<String> figures(PerformanceSummary summary) {
    return List.of(
        "Frames: " + summary.frames(),
        "Collections: " + summary.collections(),
        "Garbage: " + summary.garbage());
  }

  private static Row row(GarbageRemedy remedy, List<Chart> charts) {
    double share = remedy.line().share();
    return new Row(
        List.of(
            Cell.of(remedy.line().site().toString()),
            new Cell(remedy.percent(), share),
            new Cell(remedy.amount(), share),
            Cell.of(remedy.what())),
        null,
        new Details(Section.ofSentences(List.of("What to do: " + remedy.text())), charts),
        EventFilters.allocationsAt(remedy.line().site()));
  }

  private static List<Chart> charts(Report report) {
    PerformanceTimeline timeline = report.performance().timeline();
    List<Point> points = timeline.points();
    long millis = points.get(points.size() - 1).millis();
    List<Series> times = new ArrayList<>();
    if (report.performance().frames() != null) {
      times.add(steps("longest frame", Colour.BLUE, points, Point::longestFrame));
      times.add(steps("mean frame", Colour.GREEN, points, Point::meanFrame));
    }
    times.add(bars("collection", Colour.RED, timeline.pauses()));
    if (!timeline.ownPauses().isEmpty()) {
      times.add(bars("Lifeguard's collection", Colour.GREY, timeline.ownPauses()));
    }
    Series heap =
        new Series(
            "in use",
            Style.AREA,
            Colour.BLUE,
            Chart.points(points, Point::millis, Point::heapUsed));
    Series allocated = steps("allocated a second", Colour.ORANGE, points, FramesPage::rate);
    return List.of(
        new Chart("Frames and pauses", millis, Formats::millis, times),
        new Chart("Heap", millis, Formats::bytes, List.of(heap, allocated)));
  }

  /** A point describes the stretch that it ends, so its step begins where that does. */
  private static Series steps(
      String name, Colour colour, List<Point> points, ToLongFunction<Point> value) {
    return new Series(name, Style.STEPS, colour, Chart.points(points, Point::startMillis, value));
  }

  private static Series bars(String name, Colour colour, List<Pause> pauses) {
    return new Series(name, Style.BARS, colour, Chart.points(pauses, Pause::millis, Pause::nanos));
  }

  private static long rate(Point point) {
    return Math.round(point.allocated() * NANOS_PER_SECOND / Math.max(1, point.elapsed()));
  }
}
