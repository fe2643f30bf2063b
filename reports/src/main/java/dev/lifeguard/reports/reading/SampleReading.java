package dev.lifeguard.reports.reading;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Gathers the allocation samples of one run, in any order and in bounded memory.
 *
 * <p>A sample weighs as much as its thread allocated since the one before. So the first sample in
 * play of a thread that already ran carries all of loading, and is left out.
 */
final class SampleReading {
  private static final int MAX_EARLY_SAMPLES = 40_000;

  private record Sample(
      long millis, long threadId, boolean oldThread, long weight, SampleClassifier.Origin origin) {}

  private final SampleClassifier classifier;
  private final SampleTotals totals = new SampleTotals();

  /** These wait until the end of loading is known. */
  private final List<Sample> early = new ArrayList<>();

  private final Map<Long, Sample> firstLaterOfThread = new HashMap<>();

  SampleReading(GameSources sources) {
    classifier = new SampleClassifier(sources);
  }

  /** Threads up to {@code lastOldThreadId} were running before the recording began. */
  void add(AllocationSample parsed, long millis, long weight, long lastOldThreadId) {
    SampleClassifier.Origin origin = classifier.classify(parsed);
    if (origin instanceof SampleClassifier.AgentThread || weight <= 0) {
      return;
    }
    long thread = parsed.threadId();
    Sample sample = new Sample(millis, thread, thread <= lastOldThreadId, weight, origin);
    if (millis <= PlayPeriod.MAX_LOADING_MILLIS && early.size() < MAX_EARLY_SAMPLES) {
      early.add(sample);
      return;
    }
    Sample held = sample.oldThread() ? firstLaterOfThread.putIfAbsent(thread, sample) : sample;
    if (held != null && held.millis() > millis) {
      firstLaterOfThread.put(thread, sample);
      totals.add(held.origin(), held.weight());
    } else if (held != null) {
      totals.add(origin, weight);
    }
  }

  /** The totals of the samples in play. Call it once all samples have been added. */
  SampleTotals finish(long playStart, long playEnd) {
    early.addAll(firstLaterOfThread.values());
    early.sort(Comparator.comparingLong(Sample::millis));
    Set<Long> threadsSeen = new HashSet<>();
    for (Sample sample : early) {
      boolean inPlay = sample.millis() >= playStart && sample.millis() <= playEnd;
      if (inPlay && !(sample.oldThread() && threadsSeen.add(sample.threadId()))) {
        totals.add(sample.origin(), sample.weight());
      }
    }
    early.clear();
    firstLaterOfThread.clear();
    return totals;
  }
}
