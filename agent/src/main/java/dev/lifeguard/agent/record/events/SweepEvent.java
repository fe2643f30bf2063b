package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.Sweep")
@Label("Sweep")
@Description("A pool destroyed idle objects")
@Category("Lifeguard")
public final class SweepEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Swept")
  long swept;

  @Label("Elapsed")
  @Timespan
  long elapsed;
}
