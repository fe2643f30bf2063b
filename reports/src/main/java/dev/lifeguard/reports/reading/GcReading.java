package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.GcStats;
import dev.lifeguard.reports.model.Timeline;
import dev.lifeguard.reports.model.Timeline.Pause;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Gathers the garbage collections of one run, and keeps the agent's own apart. */
final class GcReading {
  /** Collections and the agent's marks on them are in the same chunk, so few need remembering. */
  private static final int MAX_OWN_COLLECTIONS = 10_000;

  private final NavigableMap<Long, Long> ownEndByStart = new TreeMap<>();
  private final Series<Pause> pauses = new Series<>(Timeline.MAX_POINTS, GcReading::longer);
  private final Series<Pause> ownPauses = new Series<>(Timeline.MAX_POINTS, GcReading::longer);
  private GcStats fromEvents = GcStats.NONE;
  private GcStats fromAgent = GcStats.NONE;
  private boolean hasTotals;

  /** Before Java 20, the JVM's counters leave out G1's remark and cleanup pauses. */
  private final boolean countersMissG1Marking;

  private GcStats missedByCounters = GcStats.NONE;

  GcReading(String javaVersion) {
    countersMissG1Marking = javaVersion.matches("1[789](\\D.*)?");
  }

  /** Must come before the collection that it marks. */
  void addOwn(EventFields event, long time) {
    ownEndByStart.put(
        time - event.nanos("startedAgo"), time + event.nanos("duration") - event.nanos("endedAgo"));
    if (ownEndByStart.size() > MAX_OWN_COLLECTIONS) {
      ownEndByStart.pollFirstEntry();
    }
  }

  /** Takes the running totals of an Interval event. */
  void addTotals(EventFields event) {
    long count = event.number("collections");
    long longest = event.nanos("longestPause");
    long total = event.nanos("pauseTime");
    // The first totals are of the time before JFR started, whose pauses have no events.
    long longestAtMost = hasTotals ? longest : total;
    hasTotals = true;
    fromAgent =
        larger(
            fromAgent,
            new GcStats(
                count,
                longest,
                longestAtMost,
                total,
                0,
                event.number("ownCollections"),
                event.nanos("ownPauseTime")));
  }

  void addCollection(EventFields event, long time, long millis) {
    long total = event.nanos("sumOfPauses");
    if (total == 0) {
      return; // G1 has undone a concurrent cycle before its first pause.
    }
    Map.Entry<Long, Long> mark = ownEndByStart.floorEntry(time);
    if (mark != null && time <= mark.getValue()) {
      ownPauses.add(millis, new Pause(millis, total));
      return;
    }
    pauses.add(millis, new Pause(millis, total));
    int explicit = "System.gc()".equals(event.text("cause")) ? 1 : 0;
    long longest = event.nanos("longestPause");
    fromEvents = fromEvents.plus(new GcStats(1, longest, longest, total, explicit, 0, 0));
    if (countersMissG1Marking && "G1Old".equals(event.text("name"))) {
      int count = total > longest ? 2 : 1;
      missedByCounters = missedByCounters.plus(new GcStats(count, 0, 0, total, 0, 0, 0));
    }
  }

  /** Events are dropped with old chunks or when there are too many, and counters come late. */
  GcStats stats() {
    return larger(fromEvents, fromAgent.plus(missedByCounters));
  }

  List<Pause> pauses() {
    return pauses.points();
  }

  List<Pause> ownPauses() {
    return ownPauses.points();
  }

  private static GcStats larger(GcStats one, GcStats other) {
    return new GcStats(
        Math.max(one.count(), other.count()),
        Math.max(one.longest(), other.longest()),
        Math.max(one.longestAtMost(), other.longestAtMost()),
        Math.max(one.total(), other.total()),
        Math.max(one.explicit(), other.explicit()),
        Math.max(one.ownCount(), other.ownCount()),
        Math.max(one.ownTotal(), other.ownTotal()));
  }

  private static Pause longer(Pause one, Pause other) {
    return one.nanos() >= other.nanos() ? one : other;
  }
}
