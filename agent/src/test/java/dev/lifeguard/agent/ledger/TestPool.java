package dev.lifeguard.agent.ledger;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.DeferredCalls;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.ArrayDeque;
import java.util.Deque;

/** A free list that calls the hooks as woven code does. */
public final class TestPool {
  /** A pooled class with no added field. */
  public static final class Item {}

  public final Deque<Object> idle = new ArrayDeque<>();
  final PoolType type;

  public TestPool(PoolType type) {
    this.type = type;
    RareHooks.made(this, type.id);
  }

  public Object acquire(int site) {
    return acquire(site, () -> {});
  }

  /** Runs {@code inside} while the thread is in the pool. */
  public Object acquire(int site, Runnable inside) {
    Hooks.pass(site);
    CallCounter counter = Hooks.enter(this, type.id);
    long outer = Hooks.goInside(counter);
    inside.run();
    Object object = idle.isEmpty() ? create() : idle.pop();
    Hooks.acquired(counter, outer, object);
    return object;
  }

  public void release(int site, Object object) {
    release(site, object, true, null);
  }

  /** The pool's method keeps the object or not, and then ends with {@code thrown}, if not null. */
  void release(int site, Object object, boolean keeps, Throwable thrown) {
    Hooks.pass(site);
    CallCounter counter = Hooks.releasing(this, type.id, object);
    long outer = Hooks.goInside(counter);
    if (keeps) {
      idle.push(object);
    }
    Hooks.released(counter, outer, object, thrown);
  }

  /** A release whose hook ran out of stack. */
  void releaseDeferred(int site, Object object) {
    DeferredCalls.QUEUE.add(DeferredCalls.RELEASE, type.id, site, this, object);
    idle.push(object);
  }

  public void useOnce(int site) {
    release(site, acquire(site));
  }

  /** The counts of all the pools of a type. */
  static PoolTotals totals(PoolType type) {
    PoolTotals totals = new PoolTotals();
    for (PoolCounters counters : Ledger.allCounters()) {
      if (counters.pool.type == type) {
        totals.add(counters.read());
      }
    }
    return totals;
  }

  private Object create() {
    Object object = new Item();
    if (type.reportsCreates) {
      RareHooks.exit(ThreadState.current(), RareHooks.CREATE, type.id, this, object, 0, null);
    }
    return object;
  }
}
