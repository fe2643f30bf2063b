package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.GarbageSite;
import dev.lifeguard.reports.model.PerformanceTimeline.Point;
import dev.lifeguard.reports.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Adds up weighted allocation samples by line. Its memory is bounded. */
final class SampleTotals {
  /** With fewer samples, the order of the lines would be chance. */
  static final int MIN_SAMPLES = 30;

  private static final int MIN_SAMPLES_OF_A_LINE = 3;
  private static final double MIN_SHARE = 0.01;

  /** Samples that stand for this share of the garbage may lack the rest by chance. */
  private static final double MIN_SAMPLED = 0.8;

  private static final int MAX_RANKED_LINES = 20;
  private static final int MAX_LINES = 10_000;
  private static final int MAX_ALLOCATIONS_OF_A_LINE = 16;

  private static final class Line {
    final Map<List<Object>, Part> parts = new HashMap<>();
    double bytes;
    long samples;
    double heaviest;
    double secondHeaviest;

    /** When it was sampled, in the totals of one run. */
    final SamplePeriod period = new SamplePeriod();

    /** In the totals of all runs: whether it was more than a one-off in any. */
    boolean recurs;

    void addSample(double weight, long millis) {
      samples++;
      period.add(millis);
      secondHeaviest = Math.max(secondHeaviest, Math.min(heaviest, weight));
      heaviest = Math.max(heaviest, weight);
    }

    /** The heaviest sample may carry other lines' bytes, so it counts as the second heaviest. */
    double trimmedBytes() {
      return bytes - heaviest + secondHeaviest;
    }
  }

  private static final class Part {
    final Allocation allocation;
    double bytes;

    Part(Allocation allocation) {
      this.allocation = allocation;
    }
  }

  private final Map<Site, Line> lines = new HashMap<>();
  private long samples;
  private double bytes;

  /** The part of {@code bytes} that no sample stands for. */
  private double unsampledBytes;

  private double agentBytes;
  private final SamplePeriod period = new SamplePeriod();

  void add(WeightedSample sample, double weight) {
    SampleClassifier.Origin origin = sample.origin();
    period.add(sample.millis());
    if (origin instanceof SampleClassifier.AgentCode) {
      agentBytes += weight;
      return;
    }
    // However many of these there are, they say nothing more about the rest of the garbage.
    samples += sample.kind() == WeightedSample.Kind.OUTSIDE_TLAB ? 0 : 1;
    bytes += weight;

    if (origin instanceof SampleClassifier.GameLine line && weight > 0) {
      Line total = lineAt(line.site());
      total.addSample(weight, sample.millis());
      addBytes(total, line.allocation(), weight);
    }
  }

  /**
   * Adds what the samples have missed, once all are in. A thread gets its first sample when it has
   * filled a buffer, so the JVM's counter may have far more than they do.
   */
  void addUnsampled(List<Point> intervals) {
    long counted = intervals.stream().filter(period::contains).mapToLong(Point::allocated).sum();
    // By chance, the agent's samples may stand for some of the game's bytes.
    if (bytes + agentBytes < MIN_SAMPLED * (counted + agentBytes)) {
      unsampledBytes = counted - bytes;
      bytes += unsampledBytes;
    }
  }

  /** Adds another run's samples, scaled so that they weigh as much as that run's garbage. */
  void addScaled(SampleTotals other, long garbage, long playMillis) {
    double scale = other.bytes == 0 ? 0 : garbage / other.bytes;
    samples += other.samples;
    bytes += garbage;
    unsampledBytes += other.unsampledBytes * scale;
    other.lines.forEach(
        (site, line) -> {
          Line total = lineAt(site);
          total.samples += line.samples;
          total.recurs |= !line.period.isOneMoment(line.samples, playMillis);
          for (Part part : line.parts.values()) {
            addBytes(total, part.allocation, part.bytes * scale * line.trimmedBytes() / line.bytes);
          }
        });
  }

  long samples() {
    return samples;
  }

  double unsampledShare() {
    return bytes == 0 ? 0 : unsampledBytes / bytes;
  }

  boolean isEnough() {
    return samples >= MIN_SAMPLES && bytes > 0;
  }

  /** Largest first; empty if there are too few samples. */
  List<GarbageSite> ranked() {
    List<GarbageSite> sites = new ArrayList<>();
    lines.forEach(
        (site, line) -> {
          double share = line.trimmedBytes() / bytes;
          if (isEnough() && line.samples >= MIN_SAMPLES_OF_A_LINE && share >= MIN_SHARE) {
            Allocation largest = largestPart(line).allocation;
            sites.add(new GarbageSite(site, largest, share, line.samples, !line.recurs));
          }
        });
    sites.sort(
        Comparator.comparingDouble((GarbageSite site) -> -site.share())
            .thenComparing(site -> site.site().toString()));
    return List.copyOf(sites.subList(0, Math.min(sites.size(), MAX_RANKED_LINES)));
  }

  /** A line that is first sampled after very many others makes too little, and is not kept. */
  private Line lineAt(Site site) {
    return lines.size() < MAX_LINES || lines.containsKey(site)
        ? lines.computeIfAbsent(site, unused -> new Line())
        : new Line();
  }

  private static void addBytes(Line line, Allocation allocation, double weight) {
    line.bytes += weight;
    List<Object> key =
        List.of(allocation.category(), allocation.type(), String.valueOf(allocation.via()));
    if (line.parts.size() >= MAX_ALLOCATIONS_OF_A_LINE && !line.parts.containsKey(key)) {
      largestPart(line).bytes += weight;
    } else {
      line.parts.computeIfAbsent(key, unused -> new Part(allocation)).bytes += weight;
    }
  }

  private static Part largestPart(Line line) {
    return line.parts.values().stream()
        .max(
            Comparator.comparingDouble((Part part) -> part.bytes)
                .thenComparing(part -> part.allocation.type()))
        .orElseThrow();
  }
}
