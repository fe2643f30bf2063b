package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("lifeguard.Interval")
@Label("Interval")
@Description("Frames and memory during the quarter of a second or so that ends with this event")
@Category("Lifeguard")
@StackTrace(false)
public final class IntervalEvent extends Event {
  @Label("Elapsed")
  @Timespan
  public long elapsed;

  @Label("Frames")
  public long frames;

  @Label("Longest Frame")
  @Timespan
  public long longestFrame;

  @Label("Allocated")
  @Description("By all threads except those of the agent and of JFR; 0 if unknown")
  @DataAmount
  public long allocated;

  @Label("Allocation Is Known")
  public boolean allocationKnown;

  @Label("Heap Used")
  @DataAmount
  public long heapUsed;

  @Label("Collections So Far")
  @Description("Without those that the agent asked for")
  public long collections;

  @Label("Pause Time So Far")
  @Timespan
  public long pauseTime;

  @Label("Longest Pause So Far")
  @Description("A lower bound")
  @Timespan
  public long longestPause;

  @Label("Own Collections So Far")
  @Description("Those that the agent asked for")
  public long ownCollections;

  @Label("Own Pause Time So Far")
  @Timespan
  public long ownPauseTime;

  @Label("Last Old Thread Id")
  @Description("Threads with higher ids started after the recording")
  public long lastOldThreadId;
}
