package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.CreationCost;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolFacts;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.model.Timeline;
import dev.lifeguard.reports.model.Timeline.FirstSeen;
import dev.lifeguard.reports.model.Timeline.Pause;
import dev.lifeguard.reports.model.Timeline.Sample;
import dev.lifeguard.reports.model.Timeline.Sweep;
import dev.lifeguard.reports.sizing.Distortion;
import dev.lifeguard.reports.sizing.Sizing;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers the events of one pool in one run. */
final class PoolReading {
  private record Statistics(
      long time,
      String name,
      String type,
      PoolFacts facts,
      CreationCost creation,
      Counts counts,
      Sample sample) {}

  private final Latest<Long, SiteUse> sites = new Latest<>();
  // Two points are left for the first and the final figures, which joining must not drop.
  private final Series<Sample> samples = new Series<>(Timeline.MAX_POINTS - 2, PoolReading::fuller);
  private final Series<Sweep> sweeps =
      new Series<>(
          Timeline.MAX_POINTS,
          (one, other) ->
              new Sweep(Math.min(one.millis(), other.millis()), one.swept() + other.swept()));
  private @Nullable Statistics latest;
  private @Nullable Sample first;

  void addStatistics(EventFields event, long time, long millis) {
    Counts counts = Events.counts(event);
    Sample sample =
        new Sample(millis, counts.inUse(), counts.idle(), counts.created(), counts.lost());
    add(sample);
    if (latest == null || time >= latest.time()) {
      String name = Events.string(event, "pool");
      String type = Events.string(event, "type");
      CreationCost creation =
          new CreationCost(
              event.number("creationSize"),
              event.flag("removable"),
              event.flag("holdsResource"),
              event.flag("resizable"));
      latest = new Statistics(time, name, type, Events.facts(event), creation, counts, sample);
    }
  }

  void addSample(EventFields event, long millis) {
    add(
        new Sample(
            millis,
            event.number("inUse"),
            event.number("idle"),
            event.number("created"),
            event.number("lost")));
  }

  private void add(Sample sample) {
    samples.add(sample.millis(), sample);
    first = first == null || sample.millis() < first.millis() ? sample : first;
  }

  void addSite(EventFields event, long time) {
    sites.offer(event.number("siteId"), time, () -> Events.siteUse(event));
  }

  void addSweep(EventFields event, long millis) {
    sweeps.add(millis, new Sweep(millis, event.number("swept")));
  }

  /**
   * Empty if the recording ends before this pool's first statistics.
   *
   * @param findings those that were first seen in this pool
   */
  Optional<Pool> pool(Run run, List<Pause> pauses, List<Finding> findings, List<Finding> ofRun) {
    if (latest == null) {
      return Optional.empty();
    }
    Sample last = latest.sample();
    List<Sample> points = new ArrayList<>(samples.points());
    if (first != null && first.millis() < points.get(0).millis()) {
      points.add(0, first);
    }
    points.removeIf(point -> point.millis() >= last.millis());
    points.add(last);
    Timeline timeline =
        new Timeline(
            run.id(),
            run.duration().toMillis(),
            List.copyOf(points),
            sweeps.points(),
            pauses,
            firstSeen(run, findings));
    return Optional.of(
        new Pool(
            latest.name(),
            latest.type(),
            latest.facts(),
            latest.creation(),
            latest.counts(),
            Sizing.suggestedMax(latest.facts(), latest.counts(), findings),
            Distortion.of(latest.type(), latest.counts(), findings, ofRun),
            1,
            List.copyOf(sites.values()),
            timeline));
  }

  private static List<FirstSeen> firstSeen(Run run, List<Finding> findings) {
    List<FirstSeen> marks = new ArrayList<>();
    for (Finding finding : findings) {
      Instant time = finding.firstSeen();
      if (time != null) {
        long millis = Math.max(0, Duration.between(run.started(), time).toMillis());
        marks.add(
            new FirstSeen(millis, finding.fingerprint(), finding.kindId(), finding.severity()));
      }
    }
    marks.sort(Comparator.comparingLong(FirstSeen::millis));
    return List.copyOf(marks);
  }

  private static Sample fuller(Sample one, Sample other) {
    if (one.inUse() != other.inUse()) {
      return one.inUse() > other.inUse() ? one : other;
    }
    return one.millis() > other.millis() ? one : other;
  }
}
