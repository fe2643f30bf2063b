package dev.lifeguard.agent.performance.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("lifeguard.OwnCollection")
@Label("Own Collection")
@Description("A garbage collection that the agent asked for, to check for leaks")
@Category("Lifeguard")
@StackTrace(false)
public final class OwnCollectionEvent extends Event {
  @Label("Started Ago")
  @Description("Before the start of this event")
  @Timespan
  public long startedAgo;

  @Label("Ended Ago")
  @Description("Before the end of this event")
  @Timespan
  public long endedAgo;
}
