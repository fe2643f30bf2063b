package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.Misuse")
@Label("Misuse")
@Description("The first faulty call of a finding, with its thread and stack trace")
@Category("Lifeguard")
public final class MisuseEvent extends Event {
  @Label("Kind")
  @Nullable String kind;

  @Label("Line")
  @Description("Null if unknown")
  @Nullable String line;

  @Label("Summary")
  @Nullable String summary;
}
