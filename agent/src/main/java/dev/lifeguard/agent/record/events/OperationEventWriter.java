package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.ReportedPool;
import org.jspecify.annotations.Nullable;

/**
 * Writes an event for an operation, on the game's thread. The events are reused, to make no
 * garbage.
 */
public final class OperationEventWriter {
  /** About what an event takes apart from its strings. */
  private static final int EVENT_BYTES = 43;

  private static final class ReusedEvents {
    final AcquireEvent acquire = new AcquireEvent();
    final ReleaseEvent release = new ReleaseEvent();
    final SweepEvent sweep = new SweepEvent();
  }

  private static final ThreadLocal<ReusedEvents> EVENTS =
      ThreadLocal.withInitial(ReusedEvents::new);

  private final @Nullable String[] siteNames = new String[SiteRegistry.LIMIT + 1];
  private final ChunkBackpressure backpressure;

  /** Null with {@code events=all}, whose events have no stack. */
  private final @Nullable GameStackCommitter acquires;

  private final @Nullable GameStackCommitter releases;
  private final GameStackCommitter sweeps;
  private final GameStackCommitter misuses;

  public OperationEventWriter(
      ChunkBackpressure backpressure, StackReader stacks, boolean everyOperation) {
    this.backpressure = backpressure;
    acquires = everyOperation ? null : new GameStackCommitter(AcquireEvent.class, stacks);
    releases = everyOperation ? null : new GameStackCommitter(ReleaseEvent.class, stacks);
    sweeps = new GameStackCommitter(SweepEvent.class, stacks);
    misuses = new GameStackCommitter(MisuseEvent.class, stacks);
  }

  void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {
    AcquireEvent event = EVENTS.get().acquire;
    fill(event, siteId, site, System.identityHashCode(object), weight);
    commit(event, pool, acquires);
  }

  void released(ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {
    ReleaseEvent event = EVENTS.get().release;
    fill(event, siteId, site, System.identityHashCode(object), weight);
    commit(event, pool, releases);
  }

  void swept(ReportedPool pool, long objects, long nanos) {
    SweepEvent event = EVENTS.get().sweep;
    event.swept = objects;
    event.elapsed = nanos;
    commit(event, pool, sweeps);
  }

  void misused(Finding finding) {
    misuses.commit(EventFactory.misuseOf(finding));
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
      fill(single, operation.siteId, operation.site, operation.objectId, operation.weight);
    } else if (event instanceof SweepEvent sweep) {
      sweep.swept = operation.swept;
      sweep.elapsed = operation.elapsed;
    }
    // This leaves out the agent's frames, which are all that its thread has.
    commit(
        event,
        operation.pool,
        switch (operation.type) {
          case ACQUIRE -> acquires;
          case RELEASE -> releases;
          case SWEEP -> sweeps;
        });
  }

  private void fill(
      OperationEvent event, int siteId, @Nullable Site site, int objectId, int weight) {
    event.siteId = siteId;
    event.site = nameOf(siteId, site);
    event.objectId = objectId;
    event.weight = weight;
  }

  private @Nullable String nameOf(int siteId, @Nullable Site site) {
    String name = siteNames[siteId];
    if (name == null && site != null) {
      name = site.brief();
      siteNames[siteId] = name;
    }
    return name;
  }

  private void commit(PoolEvent event, ReportedPool pool, @Nullable GameStackCommitter withStack) {
    String site = event instanceof OperationEvent operation ? operation.site : null;
    event.poolId = pool.id;
    event.pool = pool.name();
    if (backpressure.admit(
        EVENT_BYTES + pool.name().length() + (site == null ? 0 : site.length()))) {
      // A reused event would otherwise keep its first start and its first duration.
      event.begin();
      event.end();
      if (withStack == null) {
        event.commit();
      } else {
        withStack.commit(event);
      }
    }
  }
}
