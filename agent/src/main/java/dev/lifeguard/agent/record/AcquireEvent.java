package dev.lifeguard.agent.record;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.Acquire")
@Label("Acquire")
@Description("An object left a pool; a sample, unless the agent has events=all")
@Category("Lifeguard")
@StackTrace(false)
final class AcquireEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Site Id")
  int siteId;

  @Label("Site")
  @Description("Null if unknown")
  @Nullable String site;

  @Label("Object Id")
  @Description("Its identity hash")
  int objectId;
}
