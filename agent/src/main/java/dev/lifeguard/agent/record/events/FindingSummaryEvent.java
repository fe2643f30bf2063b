package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

/**
 * A finding in a few columns, for people who read the events themselves. {@code jfr view} shares
 * its width among all fields, and Mission Control sorts columns by field name. So there are few,
 * and the later names sort after {@code summary}.
 */
@Name("lifeguard.Finding")
@Label("Finding")
@Description("A fault in the use of a pool, when it is found, and at the end if it has changed")
@Category("Lifeguard")
@StackTrace(false)
public final class FindingSummaryEvent extends Event {
  @Label("Severity")
  @Description("error, warning or info; withdrawn if the verdict no longer holds")
  @Nullable String severity;

  @Label("Kind")
  @Nullable String kind;

  @Label("Line")
  @Description("The line at fault, or where lost objects were last used; null if unknown")
  @Nullable String line;

  @Label("Summary")
  @Nullable String summary;

  @Label("Count")
  @Description("Occurrences, or for leak, growth and idle-retention, objects")
  long total;

  @Label("Remedy")
  @Nullable String whatToChange;
}
