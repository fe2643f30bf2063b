package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.judge.ReportedPool;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timestamp;

/** The counts are doubles, as those of {@link PoolStatisticsEvent} are. */
@Name("lifeguard.PoolSample")
@Label("Pool Sample")
@Description("A pool's figures at one moment of its first seconds")
@Category("Lifeguard")
@StackTrace(false)
public final class PoolSampleEvent extends Event {
  @Label("Pool Id")
  int poolId;

  @Label("Taken")
  @Description("When the figures were read, which is before this event was written")
  @Timestamp
  long taken;

  @Label("In Use")
  double inUse;

  @Label("Idle")
  double idle;

  @Label("Created")
  double created;

  @Label("Lost")
  double lost;

  static void writeNew(ReportedPool pool) {
    pool.earlySamples.readNew(
        (time, inUse, idle, created, lost) -> {
          PoolSampleEvent event = new PoolSampleEvent();
          event.poolId = pool.id;
          event.taken = time;
          event.inUse = inUse;
          event.idle = idle;
          event.created = created;
          event.lost = lost;
          event.commit();
        });
  }
}
