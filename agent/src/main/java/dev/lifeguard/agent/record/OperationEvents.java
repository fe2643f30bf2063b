package dev.lifeguard.agent.record;

import dev.lifeguard.agent.judge.Operations;
import dev.lifeguard.agent.judge.Pool;
import dev.lifeguard.agent.sites.Site;
import dev.lifeguard.agent.sites.Sites;
import org.jspecify.annotations.Nullable;

/** Writes an event for an operation, on the game's thread and without garbage. */
final class OperationEvents implements Operations {
  /** About what an event takes apart from its text. */
  private static final int EVENT_BYTES = 32;

  private static final class Reused {
    final AcquireEvent acquire = new AcquireEvent();
    final ReleaseEvent release = new ReleaseEvent();
    final SweepEvent sweep = new SweepEvent();
  }

  private static final ThreadLocal<Reused> EVENTS = ThreadLocal.withInitial(Reused::new);

  private final @Nullable String[] siteNames = new String[Sites.LIMIT + 1];
  private final Pace pace;
  private final Runnable onFirst;
  private boolean used;

  OperationEvents(Pace pace, Runnable onFirst) {
    this.pace = pace;
    this.onFirst = onFirst;
  }

  @Override
  public void acquired(Pool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().acquire, pool, siteId, site, object);
  }

  @Override
  public void released(Pool pool, int siteId, @Nullable Site site, Object object) {
    write(EVENTS.get().release, pool, siteId, site, object);
  }

  private void write(
      OperationEvent event, Pool pool, int siteId, @Nullable Site site, Object object) {
    event.begin();
    event.poolId = pool.id;
    event.pool = pool.name;
    event.siteId = siteId;
    event.site = nameOf(siteId, site);
    event.objectId = System.identityHashCode(object);
    if (admit(pool, event.site)) {
      event.commit();
    }
  }

  @Override
  public void swept(Pool pool, long objects, long nanos) {
    SweepEvent event = EVENTS.get().sweep;
    event.begin();
    event.poolId = pool.id;
    event.pool = pool.name;
    event.swept = objects;
    event.elapsed = nanos;
    if (admit(pool, null)) {
      event.commit();
    }
  }

  private @Nullable String nameOf(int siteId, @Nullable Site site) {
    String name = siteNames[siteId];
    if (name == null && site != null) {
      name = site.brief();
      siteNames[siteId] = name;
    }
    return name;
  }

  private boolean admit(Pool pool, @Nullable String site) {
    if (!used) {
      used = true;
      onFirst.run();
    }
    return pace.admit(EVENT_BYTES + pool.name.length() + (site == null ? 0 : site.length()));
  }
}
