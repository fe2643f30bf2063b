package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.Recording;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.Map;
import java.util.WeakHashMap;
import org.openjdk.jmc.common.item.IItemCollection;

/** Reads a recording once for all rules, and once for all pages, for as long as it is open. */
public final class Reports {
  private static final Map<Object, Report> BY_RECORDING = new WeakHashMap<>();

  private Reports() {}

  /** {@code recording} is any object that Mission Control keeps while the recording is open. */
  public static synchronized Report of(Object recording, IItemCollection items)
      throws UnreadableRecording {
    Report report = BY_RECORDING.get(recording);
    if (report == null) {
      Recording reading = new Recording("This recording");
      reading.add(ItemFields.of(items));
      report = reading.report();
      BY_RECORDING.put(recording, report);
    }
    return report;
  }
}
