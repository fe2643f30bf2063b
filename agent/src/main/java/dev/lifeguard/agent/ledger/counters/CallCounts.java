package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.threads.WatchedThread;
import java.lang.ref.WeakReference;

/**
 * What one thread did at one site with one pool and one class of object. Only that thread writes
 * these numbers, so they are exact without atomics; {@link PoolCounters} adds them up. It refers
 * weakly to the pool.
 */
public abstract class CallCounts extends WeakReference<Object> {
  public final WatchedThread thread;

  /** Until its first object comes, it has no class and belongs to no {@link PoolCounters}. */
  public PooledClass pooledClass = PooledClass.NONE;

  @SuppressWarnings("NullAway.Init")
  public SiteCounters siteCounters;

  public long acquires;

  public long releases;

  public long discards;

  /** Objects with a reference count that were acquired elsewhere, and are charged to this site. */
  public long handovers;

  /** New objects, in a pool that has no method which makes them. */
  public long creates;

  /** The count of acquires past which the listener is called. Other threads may lower it. */
  public long nextAcquireTick;

  protected CallCounts(WatchedThread thread, WatchedPool pool) {
    super(pool.get());
    this.thread = thread;
  }
}
