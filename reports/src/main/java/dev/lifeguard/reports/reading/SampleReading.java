package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.reading.SampleClassifier.GameLine;
import dev.lifeguard.reports.reading.SampleClassifier.Origin;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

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

  private record Sample(
      long millis, long threadId, boolean oldThread, long weight, boolean large, Origin origin) {}

  private record Group(long threadId, long period) {}

  private final SampleClassifier classifier;
  private final SampleTotals totals = new SampleTotals();

  /** These wait until the start and end of play are known, or there are too many. */
  private final List<Sample> pending = new ArrayList<>();

  SampleReading(GameSources sources) {
    classifier = new SampleClassifier(sources);
  }

  /** Threads up to {@code lastOldThreadId} were running before the recording began. */
  void add(AllocationSample parsed, long millis, long weight, long lastOldThreadId) {
    Origin origin = classifier.classify(parsed);
    boolean isString =
        origin instanceof GameLine line
            && line.allocation().category() == Allocation.Category.STRING;
    boolean large = parsed.type().endsWith("[]") && !isString;
    long thread = parsed.threadId();
    if (weight > 0 && !SampleClassifier.isOwnThread(parsed.threadName())) {
      pending.add(new Sample(millis, thread, thread <= lastOldThreadId, weight, large, origin));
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

  private static boolean mayBeLoading(Sample sample) {
    return sample.millis() <= PlayPeriod.MAX_LOADING_MILLIS;
  }

  /** Moves the samples of a period to the totals. */
  private void flush(long from, long to) {
    pending.sort(Comparator.comparingLong(Sample::millis));
    Map<Long, Long> previousByThread = new HashMap<>();
    Map<Group, List<Sample>> groups = new HashMap<>();
    for (Sample sample : pending) {
      if (sample.millis() < from || sample.millis() > to) {
        continue;
      }
      Long previous = previousByThread.put(sample.threadId(), sample.millis());
      if (previous == null && sample.oldThread()) {
        continue;
      }
      if (sample.large() || previous == null) {
        totals.add(sample.origin(), (double) sample.weight(), sample.millis());
      } else {
        Group group = new Group(sample.threadId(), previous / GROUP_MILLIS);
        groups.computeIfAbsent(group, unused -> new ArrayList<>()).add(sample);
      }
    }
    for (List<Sample> group : groups.values()) {
      double mean = group.stream().mapToLong(Sample::weight).average().orElse(0);
      group.forEach(sample -> totals.add(sample.origin(), mean, sample.millis()));
    }
    pending.removeIf(sample -> sample.millis() >= from && sample.millis() <= to);
  }
}
