package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.events.IntervalEvent;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.Recording;

/** Switches on the JDK's events on collections and allocation, and bounds the space they take. */
public final class JdkEvents {
  private static final String SAMPLE = "jdk.ObjectAllocationSample";
  private static final String OUTSIDE_TLAB = "jdk.ObjectAllocationOutsideTLAB";
  private static final String HEAP_SUMMARY = "jdk.GCHeapSummary";
  private static final List<String> CONFIGURATION =
      List.of("jdk.GCConfiguration", "jdk.GCHeapConfiguration");
  private static final List<String> PER_COLLECTION =
      List.of(
          "jdk.GarbageCollection",
          "jdk.YoungGarbageCollection",
          "jdk.OldGarbageCollection",
          "jdk.GCPhasePause");

  /** While collections are too frequent, only those of this length get events. */
  private static final String THRESHOLD = "10 ms";

  private final Recording recording;
  private final SampleThrottle throttle = new SampleThrottle();

  /** A collection's events take about 200 bytes, so this allows 0.25 MB a minute. */
  private final EventBudget collections = new EventBudget(20, 500);

  private String appliedThrottle = SampleThrottle.OFF;
  private boolean everyCollection = true;

  JdkEvents(Recording recording) {
    this.recording = recording;
  }

  /** Must come before the recording starts. */
  static void enable(Recording recording) {
    apply(recording, SampleThrottle.OFF, true);
  }

  /** Whether the recording has events of this type because of {@link #enable}. */
  public static boolean includes(String eventName) {
    return eventName.equals(SAMPLE)
        || eventName.equals(OUTSIDE_TLAB)
        || eventName.equals(HEAP_SUMMARY)
        || CONFIGURATION.contains(eventName)
        || PER_COLLECTION.contains(eventName);
  }

  /** Takes JFR's lock if a setting must change. */
  void adjust(IntervalEvent interval, long jdkBytesInFile) {
    long bytes = interval.allocationKnown ? interval.allocated : Long.MAX_VALUE;
    throttle.add(interval.elapsed, bytes, jdkBytesInFile);
    collections.update(interval.elapsed, interval.collections);
    collections.forgiveDebt();

    String wanted = throttle.setting();
    boolean every = !collections.isSpent();
    if (!wanted.equals(appliedThrottle) || every != everyCollection) {
      appliedThrottle = wanted;
      everyCollection = every;
      apply(recording, wanted, every);
    }
  }

  private static void apply(Recording recording, String throttle, boolean everyCollection) {
    Map<String, String> settings = new HashMap<>(recording.getSettings());
    for (String event : CONFIGURATION) {
      settings.put(event + "#enabled", "true");
      settings.put(event + "#period", "beginChunk");
    }
    for (String event : PER_COLLECTION) {
      settings.put(event + "#enabled", "true");
      settings.put(event + "#threshold", everyCollection ? "0 ms" : THRESHOLD);
    }
    settings.put(HEAP_SUMMARY + "#enabled", Boolean.toString(everyCollection));
    settings.put(SAMPLE + "#enabled", "true");
    settings.put(SAMPLE + "#stackTrace", "true");
    settings.put(SAMPLE + "#throttle", throttle);
    // Without a throttle, the samples miss most arrays that lie outside a buffer.
    settings.put(OUTSIDE_TLAB + "#enabled", Boolean.toString(throttle.equals(SampleThrottle.OFF)));
    settings.put(OUTSIDE_TLAB + "#stackTrace", "true");
    recording.setSettings(settings);
  }
}
