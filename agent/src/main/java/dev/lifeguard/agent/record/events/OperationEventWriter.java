package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.judge.ReportedPool;
import jdk.jfr.Event;
import org.jspecify.annotations.Nullable;

/** Writes an event for an operation, on the game's thread and without garbage. */
public final class OperationEventWriter implements OperationListener {
  /** About what an event takes apart from its text. */
  private static final int EVENT_BYTES = 32;

  private static final class Reused {
    final AcquireEvent acquire = new AcquireEvent();
    final ReleaseEvent release = new ReleaseEvent();
    final SweepEvent sweep = new SweepEvent();
  }

  private static final ThreadLocal<Reused> EVENTS = ThreadLocal.withInitial(Reused::new);

  private final @Nullable String[] siteNames = new String[SiteRegistry.LIMIT + 1];
  private final ChunkBackpressure backpressure;
  private final Runnable onFirst;
  private boolean used;

  public OperationEventWriter(ChunkBackpressure backpressure, Runnable onFirst) {
    this.backpressure = backpressure;
    this.onFirst = onFirst;
  }

  @Override
  public void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().acquire, pool, siteId, site, object);
  }

  @Override
  public void released(ReportedPool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().release, pool, siteId, site, object);
  }

  private void write(
      OperationEvent event, ReportedPool pool, int siteId, @Nullable Site site, Object object) {
    event.poolId = pool.id;
    event.pool = pool.name;
    event.siteId = siteId;
    event.site = nameOf(siteId, site);
    event.objectId = System.identityHashCode(object);
    commit(event, pool, event.site);
  }

  @Override
  public void swept(ReportedPool pool, long objects, long nanos) {
    SweepEvent event = EVENTS.get().sweep;
    event.poolId = pool.id;
    event.pool = pool.name;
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

  private void commit(Event event, ReportedPool pool, @Nullable String site) {
    if (!used) {
      used = true;
      onFirst.run();
    }
    if (backpressure.admit(EVENT_BYTES + pool.name.length() + (site == null ? 0 : site.length()))) {
      // A reused event would otherwise keep its first start and its first duration.
      event.begin();
      event.end();
      event.commit();
    }
  }
}
