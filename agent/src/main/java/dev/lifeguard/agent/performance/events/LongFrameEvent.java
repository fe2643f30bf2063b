package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import jdk.jfr.Timestamp;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.LongFrame")
@Label("Long Frame")
@Description("A frame that was long by the median so far")
@Category("Lifeguard")
@StackTrace(false)
public final class LongFrameEvent extends Event {
  @Label("Frame Started")
  @Timestamp
  public long frameStarted;

  @Label("Frame Time")
  @Timespan
  public long frameTime;

  @Label("Collector's Pause")
  @Timespan
  public long pause;

  @Label("Cause")
  @Description("collection, lifeguard or other")
  public @Nullable String cause;
}
