package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.GarbageSite;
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

  /** The same, after allowing for samples that outweigh the others. */
  private static final int MIN_EFFECTIVE_SAMPLES = 15;

  private static final int MIN_SAMPLES_OF_A_LINE = 3;
  private static final double MIN_SHARE = 0.01;
  private static final int MAX_RANKED_LINES = 20;
  private static final int MAX_LINES = 10_000;
  private static final int MAX_ALLOCATIONS_OF_A_LINE = 16;

  private static final class Line {
    final Map<List<Object>, Part> parts = new HashMap<>();
    double bytes;
    long samples;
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
  private double squaredBytes;
  private long agentSamples;
  private double agentBytes;

  void add(SampleClassifier.Origin origin, double weight) {
    if (origin instanceof SampleClassifier.AgentMeasured) {
      return;
    }
    if (origin instanceof SampleClassifier.AgentCode) {
      agentSamples++;
      agentBytes += weight;
      return;
    }
    samples++;
    bytes += weight;
    squaredBytes += weight * weight;
    if (origin instanceof SampleClassifier.GameLine line) {
      addToLine(line.site(), line.allocation(), weight, 1);
    }
  }

  /** Adds another run's samples, scaled so that they weigh as much as that run's garbage. */
  void addScaled(SampleTotals other, long garbage) {
    double scale = other.bytes == 0 ? 0 : garbage / other.bytes;
    samples += other.samples;
    bytes += garbage;
    squaredBytes +=
        other.bytes == 0 ? (double) garbage * garbage : other.squaredBytes * scale * scale;
    other.lines.forEach(
        (site, line) -> {
          long count = line.samples;
          for (Part part : line.parts.values()) {
            addToLine(site, part.allocation, part.bytes * scale, count);
            count = 0;
          }
        });
  }

  long samples() {
    return samples;
  }

  /** The part of the allocation on the game's threads that is not the agent's, from 0 to 1. */
  double gamesShare() {
    boolean tooFew = samples + agentSamples < 5 || bytes + agentBytes == 0;
    return tooFew ? 1 : bytes / (bytes + agentBytes);
  }

  boolean isEnough() {
    return samples >= MIN_SAMPLES
        && bytes > 0
        && bytes * bytes >= MIN_EFFECTIVE_SAMPLES * squaredBytes;
  }

  /** Largest first; empty if there are too few samples. */
  List<GarbageSite> ranked() {
    List<GarbageSite> sites = new ArrayList<>();
    lines.forEach(
        (site, line) -> {
          double share = line.bytes / bytes;
          if (isEnough() && line.samples >= MIN_SAMPLES_OF_A_LINE && share >= MIN_SHARE) {
            sites.add(new GarbageSite(site, largestPart(line).allocation, share, line.samples));
          }
        });
    sites.sort(
        Comparator.comparingDouble((GarbageSite site) -> -site.share())
            .thenComparing(site -> site.site().toString()));
    return List.copyOf(sites.subList(0, Math.min(sites.size(), MAX_RANKED_LINES)));
  }

  private void addToLine(Site site, Allocation allocation, double weight, long count) {
    // A line that is first sampled after this many others makes too little to be ranked.
    if (lines.size() >= MAX_LINES && !lines.containsKey(site)) {
      return;
    }
    Line line = lines.computeIfAbsent(site, unused -> new Line());
    line.bytes += weight;
    line.samples += count;
    List<Object> key = List.of(allocation.kind(), allocation.type());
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
