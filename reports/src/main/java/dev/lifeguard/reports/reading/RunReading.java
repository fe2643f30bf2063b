package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolCall;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Timeline;
import dev.lifeguard.reports.model.Timeline.Pause;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Gathers the events of one run. Its memory follows the pools, sites and findings, not the time.
 */
final class RunReading {
  private record RecordedFinding(long poolId, boolean withdrawn, Finding finding) {}

  private final String id;
  private final long pid;
  private final long started;
  private final long format;
  private final String agentVersion;
  private final String javaVersion;
  private final String level;
  private final String events;
  private final boolean quarantine;
  private final boolean attached;
  private final String findingType;

  private final Map<Long, PoolReading> pools = new TreeMap<>();
  private final Latest<String, RecordedFinding> findings = new Latest<>();
  private final Map<String, String> calls = new HashMap<>();
  private final Set<String> notes = new TreeSet<>();
  private final PerformanceReading performance;
  private long lastSeen;
  private boolean ended;
  private Run.Ending ending = Run.Ending.OTHER;
  private long endingTime;
  private Run.Gaps gaps = Run.Gaps.NONE;

  RunReading(EventFields run) {
    id = Events.string(run, "runId");
    pid = run.number("pid");
    started = run.nanos("started");
    agentVersion = Events.string(run, "agentVersion");
    javaVersion = Events.string(run, "javaVersion");
    level = Events.string(run, "level");
    events = Events.string(run, "events");
    quarantine = run.flag("quarantine");
    attached = run.flag("attached");
    format = run.number("format");
    findingType = format < 2 ? EventFields.FINDING : EventFields.FINDING_DETAILS;
    performance = new PerformanceReading(started, javaVersion);
    lastSeen = started;
  }

  long started() {
    return started;
  }

  void addRunEvent(EventFields run) {
    ended |= run.flag("ended");
    String reason = run.text("ending");
    if (reason != null && run.nanos("startTime") >= endingTime) {
      endingTime = run.nanos("startTime");
      ending = Run.Ending.of(reason);
    }
    gaps =
        new Run.Gaps(
            gaps.stoppedEarly() || run.flag("stoppedEarly"),
            gaps.faultsDropped() || run.flag("faultsDropped"),
            gaps.infoDropped() || run.flag("infoDropped"));
    lastSeen = Math.max(lastSeen, run.nanos("startTime"));
  }

  void add(EventFields event, long time) {
    long millis = millisSinceStart(time);
    switch (event.type()) {
      case EventFields.POOL_STATISTICS -> pool(event).addStatistics(event, time, millis);
      case EventFields.POOL_SAMPLE ->
          pool(event).addSample(event, millisSinceStart(event.nanos("taken")));
      case EventFields.SITE_STATISTICS -> pool(event).addSite(event, time);
      case EventFields.POOL_CALLS ->
          // A class only gains calls, so its longest list is its latest.
          calls.merge(
              Events.string(event, "className"),
              Events.string(event, "calls"),
              (one, other) -> one.length() > other.length() ? one : other);
      case EventFields.SWEEP -> pool(event).addSweep(event, millis);
      case EventFields.NOTE -> notes.add(Events.string(event, "text"));
      case EventFields.FINDING, EventFields.FINDING_DETAILS -> addFinding(event, time);
      case EventFields.GARBAGE_COLLECTION,
          EventFields.ALLOCATION_SAMPLE,
          EventFields.ALLOCATION_OUTSIDE_TLAB -> {
        // A user's own recording may have begun before the run, and may go on after it.
        if (time < started || (ended && time > lastSeen)) {
          return;
        }
        performance.add(event, time);
      }
      default -> {
        performance.add(event, time);
        return;
      }
    }
    lastSeen = Math.max(lastSeen, time);
  }

  private void addFinding(EventFields event, long time) {
    if (event.type().equals(findingType)) {
      findings.offer(
          Events.string(event, "fingerprint"),
          time,
          () ->
              new RecordedFinding(
                  event.number("poolId"), event.flag("withdrawn"), Events.finding(event)));
    }
  }

  RecordedRun figures(String source, @Nullable String damage) {
    List<Finding> current = new ArrayList<>();
    Map<Long, List<Finding>> byPool = new TreeMap<>();
    for (RecordedFinding recorded : findings.values()) {
      if (!recorded.withdrawn()) {
        current.add(recorded.finding());
        byPool
            .computeIfAbsent(recorded.poolId(), unused -> new ArrayList<>())
            .add(recorded.finding());
      }
    }
    Run run =
        new Run(
            id,
            source,
            pid,
            Events.instant(started),
            Events.instant(lastSeen),
            format,
            agentVersion,
            javaVersion,
            level,
            events,
            quarantine,
            attached,
            !ended,
            ending,
            gaps,
            damage);
    List<Pause> allPauses = performance.gc.pauses();
    Map<Long, Pool> watched = new TreeMap<>();
    pools.forEach(
        (poolId, pool) ->
            pool.pool(run, allPauses, byPool.getOrDefault(poolId, List.of()), current)
                .ifPresent(figures -> watched.put(poolId, figures)));
    List<Finding> withRun = new ArrayList<>();
    byPool.forEach(
        (poolId, ofPool) -> {
          Pool pool = watched.get(poolId);
          Timeline timeline = pool == null ? null : pool.timeline();
          for (Finding finding : ofPool) {
            withRun.add(
                finding.withTotals(
                    finding.count(), FindingRuns.of(run, finding.count(), timeline)));
          }
        });
    Map<String, List<PoolCall>> poolCalls = new HashMap<>();
    calls.forEach((className, text) -> poolCalls.put(className, Events.poolCalls(text)));
    return new RecordedRun(
        run,
        List.copyOf(watched.values()),
        List.copyOf(withRun),
        List.copyOf(notes),
        poolCalls,
        performance.figures(source, !watched.isEmpty()));
  }

  private PoolReading pool(EventFields event) {
    return pools.computeIfAbsent(event.number("poolId"), unused -> new PoolReading());
  }

  private long millisSinceStart(long time) {
    return Math.max(0, (time - started) / 1_000_000);
  }
}
