package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.Standing;
import dev.lifeguard.agent.ledger.Tally;
import dev.lifeguard.agent.ledger.WatchedPool;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/**
 * Delays reuse. When a pool offers an object that was released a moment ago, it is set aside and
 * the pool is asked again. Only the object that the game gets is counted.
 */
public final class Quarantine {
  /** The field that the weaver adds to a pool for its {@link Ward}. */
  public static final String FIELD = "lifeguard$quarantine";

  /** Tells the woven method to go on and do its own work. */
  public static final Object PROCEED = new Object();

  /** How many acquires from its pool an object waits for. */
  private static final int DELAY = 64;

  /** The most objects that are set aside from one pool, for each key. */
  static final int CAPACITY = 256;

  static volatile boolean on;

  private Quarantine() {}

  /** Stands in for the pool's {@code method}, and throws only what that throws. */
  public static @Nullable Object acquire(Object pool, @Nullable Object key, int type, String method)
      throws Throwable {
    Scope scope;
    Ward ward;
    Ring ring;
    MethodHandle draw;
    Tally tally;
    long outer;
    boolean delays;
    try {
      scope = Scope.current();
      boolean ours = scope.drawing;
      scope.drawing = false;
      if (ours) {
        return PROCEED;
      }
      WatchedPool watched = on ? Standing.poolOf(type, pool) : null;
      // A class that may be only a queue must keep its order, and is worth no note.
      scope.chosen = watched != null && !watched.confirmed();
      delays = watched != null && Shadows.witness.isJudged(watched);
      ward = Ward.of(pool);
      ring = ward == null ? null : delays ? ward.ring(key) : ward.find(key);
      draw = ward == null || ring == null ? null : reach(ward, method);
      if (ward == null || ring == null || draw == null || (!delays && ring.size() == 0)) {
        return PROCEED;
      }
      ward.callerCreates =
          ward.callerCreates == null ? Shadows.witness.callerCreates() : ward.callerCreates;
      tally = Hooks.enter(pool, type);
      outer = Hooks.goInside(tally);
    } catch (Throwable failure) {
      Ledger.fail(failure);
      return PROCEED;
    }
    boolean callerCreates = ward.callerCreates;
    Object object = null;
    try {
      // Once it has stopped, as after a detach, a pool of fixed size still needs what is left here.
      object = delays ? null : ring.takeOldest();
      object = object != null ? object : choose(ring, draw, key, scope, callerCreates);
      return object;
    } finally {
      // After null, the next acquire is this pool's only if its caller goes on to create one.
      scope.stock = object != null || callerCreates ? ring.stock : null;
      scope.held = ring.size();
      scope.chosen = true;
      count(tally, outer, object);
    }
  }

  /** How many of the pool's idle objects are set aside, so that its own figures can stay true. */
  public static int held(Object pool) {
    Ward ward = Ward.of(pool);
    if (ward == null) {
      return 0;
    }
    int held = 0;
    for (Ring ring : ward.rings()) {
      held += ring.size();
    }
    return held;
  }

  public static int held(Object pool, @Nullable Object key) {
    Ward ward = Ward.of(pool);
    Ring ring = ward == null ? null : ward.find(key);
    return ring == null ? 0 : ring.size();
  }

  /** Gives everything back through {@code method}, because the pool is about to be cleared. */
  public static void drain(Object pool, String method) throws Throwable {
    Ward ward = Ward.of(pool);
    MethodHandle release = ward == null || held(pool) == 0 ? null : reach(ward, method);
    if (ward == null || release == null) {
      return;
    }
    int site = Hooks.take();
    for (Ring ring : ward.rings()) {
      for (Object object = ring.takeOldest(); object != null; object = ring.takeOldest()) {
        call(release, object);
      }
      ring.stock.cleared();
    }
    Hooks.pass(site);
  }

  static boolean isYoung(Life life) {
    return life.phase != Life.Phase.IN_USE
        && life.account.acquiresSoFar() - life.releaseTime < DELAY;
  }

  /** The ledger has just counted an acquire. Keeps {@code created} as it would be without us. */
  static void acquired(Account account, Object object, Life life, boolean firstSight) {
    Scope scope = Scope.current();
    boolean made =
        firstSight
            && (!account.pool.type.reportsCreates || scope.made == System.identityHashCode(object));
    life.stock = scope.stock;
    if (scope.stock != null) {
      account.correctCreated(scope.stock.acquired(made, scope.held));
    }
    if (!firstSight && !scope.chosen && account.pool.confirmed()) {
      Shadows.witness.notQuarantined(account);
    }
    scope.stock = null;
    scope.chosen = false;
  }

  /** A pool that runs dry, by null or by an exception, gets its oldest object back. */
  private static @Nullable Object choose(
      Ring ring, MethodHandle draw, @Nullable Object key, Scope scope, boolean callerCreates)
      throws Throwable {
    Object object = ring.takeDue();
    while (object == null) {
      try {
        scope.made = 0;
        scope.drawing = true;
        object = call(draw, key);
      } catch (Throwable dry) {
        ring.stock.drew(false);
        object = ring.takeOldest();
        if (object == null) {
          throw dry;
        }
        return object;
      } finally {
        scope.drawing = false;
      }
      Life life = object == null ? null : Shadows.lifeOf(object);
      ring.stock.drew(life != null);
      if (object == null) {
        return callerCreates ? ring.takeDue() : ring.takeOldest();
      }
      if (life != null && isYoung(life)) {
        ring.add(object, life);
        object = ring.takeDue();
      }
    }
    return object;
  }

  private static @Nullable Object call(MethodHandle method, @Nullable Object argument)
      throws Throwable {
    Hooks.pass(Standing.uncountedSite);
    try {
      return (Object) method.invokeExact(argument);
    } finally {
      Hooks.pass(0);
    }
  }

  private static void count(@Nullable Tally tally, long outer, @Nullable Object object) {
    try {
      Hooks.acquired(tally, outer, object);
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static @Nullable MethodHandle reach(Ward ward, String method) {
    try {
      return ward.closed ? null : ward.method(method);
    } catch (ReflectiveOperationException | TypeNotPresentException unreachable) {
      ward.closed = true;
      return null;
    }
  }
}
