package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.reading.SampleClassifier.GameLine;
import dev.lifeguard.reports.reading.SampleClassifier.Origin;
import dev.lifeguard.reports.reading.WeightedSample.Kind;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Gathers the allocation samples of one run, in any order and in bounded memory.
 *
 * <p>JFR gives a sample the weight of all that its thread allocated since the one before. So the
 * first sample in play of a thread that already ran carries all of loading, and is left out. And in
 * a burst, JFR's throttle takes a few samples and skips the rest, whose weight falls on one chance
 * object. So neighbouring samples share their weights equally, except arrays, which can be large.
 */
final class SampleReading {
  private static final int MAX_PENDING = 40_000;

  /** A little more than the window of JFR's throttle. */
  static final long GROUP_MILLIS = 250;

  private final SampleClassifier classifier;
  private final SampleTotals totals = new SampleTotals();

  /** These wait until the start and end of play are known, or there are too many. */
  private final List<WeightedSample> pending = new ArrayList<>();

  private long lastOldThreadId;

  SampleReading(GameSources sources) {
    classifier = new SampleClassifier(sources);
  }

  /** Threads up to {@code lastOldThreadId} were running before the recording began. */
  void add(
      AllocationSample parsed, long nanos, long weight, boolean outsideTlab, long lastOldThreadId) {
    this.lastOldThreadId = lastOldThreadId;
    if (weight > 0 && !SampleClassifier.isOwnThread(parsed.threadName())) {
      Origin origin = classifier.classify(parsed);
      Kind kind = outsideTlab ? Kind.OUTSIDE_TLAB : kindOf(parsed, origin);
      pending.add(new WeightedSample(nanos, parsed.threadId(), kind, weight, origin));
    }
    if (pending.size() >= MAX_PENDING) {
      long early = pending.stream().filter(SampleReading::mayBeLoading).count();
      flush(early > MAX_PENDING / 2 ? 0 : PlayPeriod.MAX_LOADING_MILLIS + 1, Long.MAX_VALUE);
    }
  }

  /** The totals of the samples in play. Call it once all samples have been added. */
  SampleTotals finish(long playStart, long playEnd) {
    flush(playStart, playEnd);
    pending.clear();
    return totals;
  }

  private static Kind kindOf(AllocationSample parsed, Origin origin) {
    boolean isString =
        origin instanceof GameLine line
            && line.allocation().category() == Allocation.Category.STRING;
    return parsed.type().endsWith("[]") && !isString ? Kind.ARRAY : Kind.SMALL;
  }

  private static boolean mayBeLoading(WeightedSample sample) {
    return sample.millis() <= PlayPeriod.MAX_LOADING_MILLIS;
  }

  /** Moves the samples of a period to the totals. */
  private void flush(long from, long to) {
    Predicate<WeightedSample> inPeriod = sample -> sample.millis() >= from && sample.millis() <= to;
    pending.stream()
        .filter(inPeriod)
        .sorted(Comparator.comparingLong(WeightedSample::nanos))
        .collect(Collectors.groupingBy(WeightedSample::threadId))
        .values()
        .forEach(ofThread -> addThread(TlabCorrection.apply(withoutLoading(ofThread))));
    pending.removeIf(inPeriod);
  }

  /** Leaves out the first sample of a thread that already ran, and what its weight includes. */
  private List<WeightedSample> withoutLoading(List<WeightedSample> ofThread) {
    for (int i = 0; i < ofThread.size() && ofThread.get(0).threadId() <= lastOldThreadId; i++) {
      if (ofThread.get(i).kind() != Kind.OUTSIDE_TLAB) {
        return ofThread.subList(i + 1, ofThread.size());
      }
    }
    return ofThread;
  }

  private void addThread(List<WeightedSample> samples) {
    Map<Long, List<WeightedSample>> groups = new HashMap<>();
    WeightedSample previous = null;
    for (WeightedSample sample : samples) {
      if (sample.kind() != Kind.SMALL || previous == null) {
        totals.add(sample, (double) sample.weight());
      } else {
        long period = previous.millis() / GROUP_MILLIS;
        groups.computeIfAbsent(period, unused -> new ArrayList<>()).add(sample);
      }
      previous = sample.kind() == Kind.OUTSIDE_TLAB ? previous : sample;
    }
    for (List<WeightedSample> group : groups.values()) {
      double mean = group.stream().mapToLong(WeightedSample::weight).average().orElse(0);
      group.forEach(sample -> totals.add(sample, mean));
    }
  }
}
