package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.StrictAccess;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether an access to an idle object from outside its pool is a fault, and which call led
 * to it.
 */
final class IdleUseRules {
  private IdleUseRules() {}

  /** A stack overflow can keep an acquire that the ledger has counted from reaching the shadows. */
  static boolean missedAcquire(ObjectLifecycle lifecycle) {
    Object object = lifecycle.shadow.get();
    return object != null && StrictAccess.isInUse(object);
  }

  static void check(Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe) {
    ProbeSite.Method method = probe.method;
    boolean own = method.instance && isOwnClass(shadow, lifecycle, method);
    ProbeSite call = lifecycle.idleCall;
    // A method that is about to release its object again gives a double release instead.
    if ((own && probe.beforeOwnRelease)
        || isLateReset(shadow, probe, own ? call : null)
        || (method.library && call != null && call.afterPoolRelease && isResetCall(call))) {
      return;
    }
    if (usesIdleFlag(lifecycle) && isExemptUnderFlag(shadow, probe, call, own)) {
      return;
    }
    if (probe.use == Use.ENTRY) {
      // A library is calling the object. If it released the object itself, it is only finishing.
      if (!lifecycle.byLibrary && (call == null || call.use == Use.ENTRY)) {
        lifecycle.idleCall = probe;
        lifecycle.reported = false;
      }
    } else if (probe.use == Use.READ || probe.writes()) {
      checkFieldAccess(shadow, lifecycle, probe, own);
    } else if (!(own && (lifecycle.reported || covers(call, lifecycle)))) {
      // Otherwise the object calls its own methods, as part of a call that is known already.
      checkCall(shadow, lifecycle, probe);
    }
  }

  /** The callee gets the object as a parameter, which hides that its caller held on to it. */
  static void recordCall(Shadow shadow, ObjectLifecycle lifecycle, ProbeSite call) {
    if (!isParameter(shadow, call)) {
      lifecycle.callByHolder = call;
    }
  }

  private static void checkFieldAccess(
      Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe, boolean own) {
    ProbeSite.Method method = probe.method;
    ProbeSite call = lifecycle.idleCall;
    // A library may update what it has released itself, until the game passes that to it again.
    if (lifecycle.byLibrary && call == null && (method.library || (own && method.facade))) {
      return;
    }
    boolean belowCall =
        call != null
            && (own || method.library)
            && (lifecycle.reported
                || method.library
                || covers(call, lifecycle)
                || call.name.equals(method.name));
    ProbeSite cause = call != null && belowCall ? call : probe;
    if (usesIdleFlag(lifecycle)
        && (method.library || isParameter(shadow, probe))
        && Shadows.listener.isInCallbackOfPool(lifecycle, cause)) {
      return;
    }
    boolean harmless =
        continuesSelfRelease(shadow, cause)
            && !probe.writes()
            && !probe.startsUpdate
            && (shadow.cells[probe.fieldRef.cell] & ShadowEncoding.RESET) == 0;
    String path = lifecycle.pathOf(shadow, probe.fieldRef.cell);
    Shadows.listener.usedAfterRelease(lifecycle, probe, belowCall ? call : null, path, harmless);
    lifecycle.reported |= belowCall;
    if (method.library) {
      shadow.cells[ShadowEncoding.STATE] |= ShadowEncoding.LIBRARY_REPORTED;
    }
  }

  private static void checkCall(Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe) {
    // A game that marks objects as idle calls them all, and each tests its own flag.
    boolean flagged = usesIdleFlag(lifecycle);
    boolean releases = shadow.layout.releasers.contains(probe.name);
    boolean resets = probe.afterPoolRelease && isResetCall(probe);
    boolean fault = probe.use == Use.CALL && shadow.heldIn == 0 && !flagged && !releases && !resets;
    recordCall(shadow, lifecycle, probe);
    lifecycle.idleCall = probe;
    lifecycle.reported = fault;
    shadow.cells[ShadowEncoding.STATE] &= ~ShadowEncoding.LIBRARY_REPORTED;
    if (fault) {
      Shadows.listener.usedAfterRelease(
          lifecycle, probe, probe, null, continuesSelfRelease(shadow, probe));
    }
  }

  /**
   * Whether a pool's method that has just released the object goes on to reset it, directly or
   * through {@code call}. It may write any field, but read only those that hold parts.
   */
  private static boolean isLateReset(Shadow shadow, ProbeSite probe, @Nullable ProbeSite call) {
    boolean belowReset = call != null && call.afterPoolRelease && isResetCall(call);
    if (probe.use != Use.READ) {
      return belowReset || (probe.afterPoolRelease && probe.writes());
    }
    FieldReader field = shadow.layout.fields[probe.fieldRef.cell];
    return (belowReset || probe.afterPoolRelease)
        && (probe.incidental || probe.startsUpdate || (field != null && field.declared.owned()));
  }

  /** Whether the object's own code belongs to this call even before a fault has been reported. */
  private static boolean covers(@Nullable ProbeSite call, ObjectLifecycle lifecycle) {
    return call != null
        && (call.use == Use.ENTRY || (call.use == Use.CALL && usesIdleFlag(lifecycle)));
  }

  private static boolean usesIdleFlag(ObjectLifecycle lifecycle) {
    PoolType type = lifecycle.poolCounters.pool.type;
    return type.releasesByFlag || type.searchesByFlag;
  }

  /**
   * Setting a flag resets nothing, so an object may finish the methods in which it did so. And as
   * it stays in its pool's list, it is disposed of together with the objects in use.
   */
  private static boolean isExemptUnderFlag(
      Shadow shadow, ProbeSite probe, @Nullable ProbeSite call, boolean own) {
    if (call == null) {
      return probe.use != Use.ENTRY
          && (continuesSelfRelease(shadow, probe) || (probe.method.library && shadow.heldIn != 0));
    }
    return call.disposes && (own || probe.method.library);
  }

  /** A getter or a test is no reset, even in a pool's own method. */
  private static boolean isResetCall(ProbeSite call) {
    return call.use == Use.CALL && (call.incidental || !call.name.startsWith("get"));
  }

  /** Whether the object released itself, and this is its own code using {@code this} or a part. */
  private static boolean continuesSelfRelease(Shadow shadow, ProbeSite probe) {
    ObjectLifecycle lifecycle = shadow.lifecycle;
    return lifecycle != null
        && lifecycle.releasedItself
        && isObjectOrPart(shadow, probe.depthFromThis);
  }

  private static boolean isParameter(Shadow shadow, ProbeSite probe) {
    return isObjectOrPart(shadow, probe.depthFromParameter);
  }

  /** Whether what lies this many fields from a variable is that variable's object or its part. */
  private static boolean isObjectOrPart(Shadow shadow, int depth) {
    return depth == 0 || (depth == 1 && shadow.heldIn != 0);
  }

  private static boolean isOwnClass(
      Shadow shadow, ObjectLifecycle lifecycle, ProbeSite.Method method) {
    return lifecycle.isOwnClass(method.className)
        || shadow.layout.lineage.contains(method.className);
  }
}
