package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Report;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Turns the events of one recording into a report. A recording usually holds one run, but holds
 * several when files were joined, or when it went on while the agent was attached twice.
 *
 * <pre>{@code
 * Recording recording = new Recording("game.jfr");
 * recording.add(events);
 * Report report = recording.report();
 * }</pre>
 */
public final class Recording {
  /** The version of docs/events.md that this reading knows. */
  private static final int FORMAT = 2;

  private final String source;
  private final Map<String, RunReading> runs = new LinkedHashMap<>();
  private NavigableMap<Long, RunReading> currentByStart = new TreeMap<>();
  private @Nullable String damage;

  /** The source is the recording's name in messages. */
  public Recording(String source) {
    this.source = source;
  }

  /**
   * Takes the events of one chunk, or of the whole recording, in any order. It goes through them
   * three times, and keeps none, so an iterator may hand out one object again and again.
   */
  public void add(Iterable<? extends EventFields> events) throws UnreadableRecording {
    NavigableMap<Long, RunReading> runsByStart = new TreeMap<>();
    for (EventFields event : events) {
      if (event.type().equals(EventFields.RUN)) {
        RunReading run = addRunEvent(event);
        runsByStart.put(run.started(), run);
      }
    }
    if (!runsByStart.isEmpty()) {
      currentByStart = runsByStart;
    }
    if (currentByStart.isEmpty()) {
      return;
    }
    // The agent's events tell how to read the JDK's.
    addToRuns(events, "lifeguard.");
    addToRuns(events, "jdk.");
  }

  private void addToRuns(Iterable<? extends EventFields> events, String typePrefix) {
    for (EventFields event : events) {
      if (event.type().startsWith(typePrefix) && !event.type().equals(EventFields.RUN)) {
        long time = event.nanos("startTime");
        Map.Entry<Long, RunReading> run = currentByStart.floorEntry(time);
        (run != null ? run : currentByStart.firstEntry()).getValue().add(event, time);
      }
    }
  }

  /** Marks the report as partial. The reason continues a sentence that starts with the source. */
  public void damaged(String reason) {
    if (damage == null) {
      damage = reason;
    }
  }

  /** The report on this recording alone. */
  public Report report() throws UnreadableRecording {
    Merger merger = new Merger();
    runs().forEach(merger::add);
    return merger.report();
  }

  /** The runs, for a {@link Merger}. There is at least one. */
  public List<RecordedRun> runs() throws UnreadableRecording {
    if (runs.isEmpty()) {
      throw new UnreadableRecording(
          source,
          damage != null
              ? damage + ", and nothing of Lifeguard's could be read from it."
              : "holds no Lifeguard events, so no pool was watched. Start the game with"
                  + " -javaagent:lifeguard-agent.jar, and give the recording that the agent names.");
    }
    List<RecordedRun> figures = new ArrayList<>();
    for (RunReading run : runs.values()) {
      figures.add(run.figures(source, damage));
    }
    return figures;
  }

  private RunReading addRunEvent(EventFields event) throws UnreadableRecording {
    long format = event.number("format");
    if (format > FORMAT) {
      throw new UnreadableRecording(
          source,
          "is in format "
              + format
              + ", from a newer Lifeguard; this one reads format "
              + FORMAT
              + ". Use the lifeguard.jar that came with that agent.");
    }
    String id = Events.string(event, "runId");
    RunReading run = runs.computeIfAbsent(id, unused -> new RunReading(event));
    run.addRunEvent(event);
    return run;
  }
}
