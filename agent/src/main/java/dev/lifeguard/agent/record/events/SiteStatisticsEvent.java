package dev.lifeguard.agent.record.events;

import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import org.jspecify.annotations.Nullable;

@Name("lifeguard.SiteStatistics")
@Label("Site Statistics")
@Description("Running totals of one line and one pool")
@Category("Lifeguard")
@StackTrace(false)
public final class SiteStatisticsEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Pool")
  @Nullable String pool;

  @Label("Site Id")
  int siteId;

  @Label("Site Class")
  @Description("Null if unknown")
  @Nullable String siteClass;

  @Label("Site Method")
  @Nullable String siteMethod;

  @Label("Site File")
  @Nullable String siteFile;

  @Label("Site Line")
  @Description("0 if unknown")
  int siteLine;

  @Label("Acquires")
  long acquires;

  @Label("Releases")
  long releases;

  @Label("In Use")
  @Description("Acquired here and not released")
  long inUse;
}
