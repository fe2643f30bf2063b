package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.FrameStatistics")
@Label("Frame Statistics")
@Description("Running totals of the frames")
@Category("Lifeguard")
@StackTrace(false)
public final class FrameStatisticsEvent extends Event {
  @Label("Frame Method")
  public @Nullable String method;

  @Label("Frames")
  public long frames;

  @Label("Median")
  @Description("From the end of one call of the frame method to the end of the next")
  @Timespan
  public long median;

  @Label("Median Call")
  @Description("Inside the frame method")
  @Timespan
  public long medianCall;

  @Label("Longest")
  @Timespan
  public long longest;

  @Label("Long Frames")
  @Description("Of at least twice the median plus 8 ms")
  public long longFrames;

  @Label("Long From Collections")
  public long longFromCollections;

  @Label("Long From Lifeguard")
  public long longFromLifeguard;

  @Label("Waits")
  @Description("Long gaps in which the frame method was not called; they are not long frames")
  public long waits;
}
