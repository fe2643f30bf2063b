package dev.lifeguard.reports.output;

import dev.lifeguard.agent.baseline.CodeLocation;
import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.diff.Change;
import dev.lifeguard.reports.diff.Change.Status;
import dev.lifeguard.reports.diff.Diff;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.FrameStats;
import dev.lifeguard.reports.model.Garbage;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.Performance;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Severity;
import dev.lifeguard.reports.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The comparison of two reports, for a terminal. */
public final class DiffText {
  private static final int MAX_GARBAGE_LINES = 5;
  private static final String INDENT = " ".repeat("not exercised  ".length());

  private final Diff diff;
  private final AnsiColors colors;
  private final TextPage page = new TextPage();
  private final List<List<String>> rows = new ArrayList<>();

  private DiffText(Diff diff, AnsiColors colors) {
    this.diff = diff;
    this.colors = colors;
  }

  /** The headline, each finding, and then frames and garbage. */
  public static String of(Diff diff, AnsiColors colors) {
    DiffText text = new DiffText(diff, colors);
    text.headline();
    diff.changes().forEach(text::change);
    text.performance();
    return text.page.toString();
  }

  private void headline() {
    List<String> counts = new ArrayList<>();
    for (Status status : Status.values()) {
      long count = diff.changes().stream().filter(change -> change.status() == status).count();
      if (count > 0) {
        counts.add(Formats.number(count) + ' ' + status.words());
      }
    }
    String headline =
        counts.isEmpty()
            ? "No findings, before or now."
            : "Findings: " + String.join(", ", counts) + '.';
    page.line(diff.hasRegression() ? colors.of(Severity.ERROR, headline) : colors.bold(headline));
    page.paragraph("Before: ", watched(diff.before()));
    page.paragraph("Now:    ", watched(diff.after()));
  }

  private static String watched(Report report) {
    return report.pools().isEmpty() ? report.verdict().headline() : report.verdict().detail();
  }

  private void change(Change change) {
    Finding finding = change.finding();
    Site at = finding.site(Place.Role.AT);
    String status = change.status().words();
    page.blank();
    page.line(
        switch (change.status()) {
              case NEW, WORSE -> colors.of(finding.severity(), status);
              case FIXED -> colors.good(status);
              case UNCHANGED, NOT_EXERCISED -> colors.bold(status);
            }
            + INDENT.substring(status.length())
            + ControlCharacters.escape(
                finding.kindId()
                    + (at == null ? "" : " at " + method(at))
                    + ": "
                    + change.figures()));
    page.line(
        INDENT
            + colors.faint(
                (at == null ? "" : at + ", ")
                    + Formats.sourceName(finding.type())
                    + " from "
                    + finding.pool()));
    if (!change.remark().isEmpty()) {
      page.paragraph(INDENT, change.remark());
    }
  }

  private void performance() {
    page.blank();
    page.line(colors.bold("Frames and garbage"));
    frames("frames", frames -> Formats.number(frames.count()));
    frames(
        "long frames",
        frames ->
            Formats.number(frames.longFrames())
                + " ("
                + Formats.percent((double) frames.longFrames() / Math.max(1, frames.count()))
                + ')');
    frames("long frames from collections", frames -> Formats.number(frames.longFromGc()));
    frames("median frame", frames -> Formats.millis(frames.median()));
    frames("longest frame", frames -> Formats.millis(frames.longest()));
    garbage("garbage a second", garbage -> Formats.bytes(garbage.bytesPerSecond()));
    garbage(
        "garbage a frame",
        garbage -> garbage.bytesPerFrame() == null ? null : Formats.bytes(garbage.bytesPerFrame()));
    garbageByMethod();
    if (rows.isEmpty()) {
      page.paragraph("  ", "Not measured in either run. Play for a few seconds.");
    } else {
      rows.add(0, List.of("", "before", "now"));
      page.table(rows, colors);
    }
  }

  /** By method, since lines move. A frame is the fairer unit, if both runs have frames. */
  private void garbageByMethod() {
    List<Garbage> both =
        Stream.of(diff.before(), diff.after())
            .flatMap(report -> Stream.ofNullable(report.performance().garbage()))
            .toList();
    boolean perFrame = both.stream().allMatch(garbage -> garbage.frames() > 0);
    Map<String, Long> most = new TreeMap<>();
    both.forEach(
        garbage ->
            bytesByMethod(garbage, perFrame)
                .forEach((method, bytes) -> most.merge(method, bytes, Math::max)));
    most.entrySet().stream()
        .filter(entry -> entry.getValue() > 0)
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(MAX_GARBAGE_LINES)
        .map(Map.Entry::getKey)
        .forEach(
            method ->
                garbage(
                    "  " + method + (perFrame ? ", a frame" : ", a second"),
                    garbage -> {
                      Long bytes = bytesByMethod(garbage, perFrame).get(method);
                      if (bytes == null) {
                        return garbage.ranked() ? "none seen" : "too few samples";
                      }
                      return Formats.bytes(bytes);
                    }));
  }

  private static Map<String, Long> bytesByMethod(Garbage garbage, boolean perFrame) {
    long rate =
        perFrame ? Objects.requireNonNull(garbage.bytesPerFrame()) : garbage.bytesPerSecond();
    Map<String, Long> bytes = new HashMap<>();
    for (GarbageSite line : garbage.sites()) {
      bytes.merge(method(line.site()), Math.round(line.share() * rate), Long::sum);
    }
    return bytes;
  }

  private void frames(String label, Function<FrameStats, @Nullable String> figure) {
    row(
        label,
        performance -> performance.frames() == null ? null : figure.apply(performance.frames()));
  }

  private void garbage(String label, Function<Garbage, @Nullable String> figure) {
    row(
        label,
        performance -> performance.garbage() == null ? null : figure.apply(performance.garbage()));
  }

  private void row(String label, Function<Performance, @Nullable String> figure) {
    String before = figure.apply(diff.before().performance());
    String now = figure.apply(diff.after().performance());
    if (before != null || now != null) {
      String unknown = "not measured";
      rows.add(List.of(label, before == null ? unknown : before, now == null ? unknown : now));
    }
  }

  private static String method(Site site) {
    return new CodeLocation(site.className(), site.method(), 0).toString();
  }
}
