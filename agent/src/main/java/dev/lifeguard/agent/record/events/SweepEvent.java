package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Timespan;

@Name("lifeguard.Sweep")
@Label("Sweep")
@Description("A pool destroyed idle objects")
@Category("Lifeguard")
public final class SweepEvent extends PoolEvent {
  @Label("Swept")
  long swept;

  @Label("Elapsed")
  @Timespan
  long elapsed;
}
