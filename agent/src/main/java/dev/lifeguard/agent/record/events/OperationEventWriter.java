package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.ReportedPool;
import org.jspecify.annotations.Nullable;

/** Writes an event for an operation, on the game's thread and without garbage. */
public final class OperationEventWriter {
  /** About what an event takes apart from its strings. */
  private static final int EVENT_BYTES = 35;

  private static final class ReusedEvents {
    final AcquireEvent acquire = new AcquireEvent();
    final ReleaseEvent release = new ReleaseEvent();
    final SweepEvent sweep = new SweepEvent();
  }

  private static final ThreadLocal<ReusedEvents> EVENTS =
      ThreadLocal.withInitial(ReusedEvents::new);

  private final @Nullable String[] siteNames = new String[SiteRegistry.LIMIT + 1];
  private final ChunkBackpressure backpressure;

  public OperationEventWriter(ChunkBackpressure backpressure) {
    this.backpressure = backpressure;
  }

  void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().acquire, pool, siteId, site, System.identityHashCode(object));
  }

  void released(ReportedPool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().release, pool, siteId, site, System.identityHashCode(object));
  }

  void swept(ReportedPool pool, long objects, long nanos) {
    write(EVENTS.get().sweep, pool, objects, nanos);
  }

  /** JFR gives the event our thread and the present time, so further fields hold the true ones. */
  void writeDelayed(OperationQueue.Queued operation) {
    PoolEvent event =
        switch (operation.type) {
          case ACQUIRE -> new AcquireEvent();
          case RELEASE -> new ReleaseEvent();
          case SWEEP -> new SweepEvent();
        };
    event.delay = System.nanoTime() - operation.nanoTime;
    event.threadName = operation.threadName;
    event.stack = operation.stack;
    if (event instanceof OperationEvent single) {
      write(single, operation.pool, operation.siteId, operation.site, operation.objectId);
    } else {
      write((SweepEvent) event, operation.pool, operation.swept, operation.elapsed);
    }
  }

  private void write(
      OperationEvent event, ReportedPool pool, int siteId, @Nullable Site site, int objectId) {
    event.siteId = siteId;
    event.site = nameOf(siteId, site);
    event.objectId = objectId;
    commit(event, pool, event.site);
  }

  private void write(SweepEvent event, ReportedPool pool, long objects, long nanos) {
    event.swept = objects;
    event.elapsed = nanos;
    commit(event, pool, null);
  }

  private @Nullable String nameOf(int siteId, @Nullable Site site) {
    String name = siteNames[siteId];
    if (name == null && site != null) {
      name = site.brief();
      siteNames[siteId] = name;
    }
    return name;
  }

  private void commit(PoolEvent event, ReportedPool pool, @Nullable String site) {
    event.poolId = pool.id;
    event.pool = pool.name();
    if (backpressure.admit(
        EVENT_BYTES + pool.name().length() + (site == null ? 0 : site.length()))) {
      // A reused event would otherwise keep its first start and its first duration.
      event.begin();
      event.end();
      event.commit();
    }
  }
}
