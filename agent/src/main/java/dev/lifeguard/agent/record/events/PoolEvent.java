package dev.lifeguard.agent.record.events;

import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Timespan;
import org.jspecify.annotations.Nullable;

/** The fields that the events for an acquire, a release and a sweep have in common. */
abstract class PoolEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Delay")
  @Description("If the event was written later, how long after the operation; otherwise 0")
  @Timespan
  long delay;

  @Label("Thread Name")
  @Description("The game's thread, if the event was delayed")
  @Nullable String threadName;

  @Label("Stack")
  @Description("The game's stack, if the event was delayed and is the first for its site")
  @Nullable String stack;
}
