package dev.lifeguard.agent.record;

import dev.lifeguard.agent.catalog.CoverageNotes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Notices if the game sets a system property after JFR has made the JDK read it for good. */
final class ReadOnceSettings {
  private static final List<String> KEYS =
      List.of("java.net.preferIPv4Stack", "java.security.properties");

  /** The JDK also writes this one when it reads it. */
  private static final String TIME_ZONE = "user.timezone";

  private final Map<String, @Nullable String> valuesRead = new HashMap<>();

  void beforeJfrStarts() {
    for (String key : KEYS) {
      valuesRead.put(key, System.getProperty(key));
    }
  }

  void afterJfrStarted() {
    valuesRead.put(TIME_ZONE, System.getProperty(TIME_ZONE));
  }

  void noteLateChanges(CoverageNotes notes) {
    valuesRead.forEach(
        (key, valueRead) -> {
          String value = System.getProperty(key);
          if (value != null && !value.equals(valueRead)) {
            notes.add(
                "The game set "
                    + key
                    + " after the recording had started, which may be too late for the JDK. Pass it"
                    + " with -D, or set it before the first use of a pool.");
          }
        });
  }
}
