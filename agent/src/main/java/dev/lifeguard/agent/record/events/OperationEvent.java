package dev.lifeguard.agent.record.events;

import jdk.jfr.Description;
import jdk.jfr.Label;
import org.jspecify.annotations.Nullable;

/** What an acquire and a release both record. Mission Control cannot total a long with no unit. */
abstract class OperationEvent extends PoolEvent {
  @Label("Site Id")
  int siteId;

  @Label("Site")
  @Description("Null if unknown")
  @Nullable String site;

  @Label("Weight")
  @Description("The operations at this site that the sample stands for")
  double weight;

  @Label("Object Id")
  @Description("Its identity hash")
  int objectId;
}
