package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.CALLER;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.NEEDS_CHECK;

import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * The probes' slow path: decides whether an access to an idle object or a stale field is a fault.
 */
final class AccessChecker {
  private AccessChecker() {}

  @DontInline
  static void check(@Nullable Object object, int id) {
    try {
      if (isKnownLibraryUse(object, ProbeSite.of(id))) {
        return;
      }
      Shadow shadow = object == null ? null : Shadows.find(object);
      ObjectLifecycle lifecycle = shadow == null ? null : shadow.lifecycle;
      if (object != null && (shadow == null || lifecycle == null)) {
        // It is a copy of a pooled object, or was shadowed before a detach.
        ShadowLayout.of(object.getClass()).publish(object, null, 0);
      } else if (object != null && shadow != null && lifecycle != null) {
        checkShadowed(object, shadow, lifecycle, id);
      }
    } catch (Throwable failure) {
      Shadows.failed(failure);
    }
  }

  /** A library that holds an idle object may touch it millions of times, which must cost little. */
  private static boolean isKnownLibraryUse(@Nullable Object object, ProbeSite probe) {
    int[] cells =
        probe.listed && !probe.counted && probe.method.library
            ? probe.fieldRef.cellsOf(object)
            : null;
    return cells != null && (cells[ShadowEncoding.STATE] & ShadowEncoding.LIBRARY_REPORTED) != 0;
  }

  /** Ends the exemption of a call by which a pool resets an object that it has just released. */
  @DontInline
  static void callReturned(@Nullable Object object, int id) {
    ProbeSite call = ProbeSite.of(id);
    Shadow shadow = object == null || !call.afterPoolRelease ? null : Shadows.find(object);
    ObjectLifecycle lifecycle = shadow == null ? null : shadow.lifecycle;
    if (lifecycle != null && lifecycle.idleCall == call) {
      lifecycle.idleCall = null;
    }
  }

  /** An object that may be idle is an argument of one of the game's methods. */
  @DontInline
  static void passed(@Nullable Object object, int id) {
    try {
      Shadow shadow = object == null ? null : Shadows.find(object);
      ObjectLifecycle lifecycle = shadow == null ? null : shadow.lifecycle;
      if (shadow != null && lifecycle != null) {
        IdleUseRules.recordCall(shadow, lifecycle, ProbeSite.of(id));
      }
    } catch (Throwable failure) {
      Shadows.failed(failure);
    }
  }

  private static void checkShadowed(
      Object object, Shadow shadow, ObjectLifecycle lifecycle, int id) {
    ProbeSite probe = ProbeSite.of(id);
    int cell = probe.fieldRef.cell;
    PoolCallDepth callDepth = PoolCallDepth.current();
    boolean replaces = probe.writes() && probe.use != Use.APPEND;
    if (lifecycle.phase == ObjectLifecycle.Phase.IDLE) {
      if (!callDepth.inPool() && IdleUseRules.missedAcquire(lifecycle)) {
        lifecycle.acquired(lifecycle.poolCounters, lifecycle.acquiredAt);
      } else if (!callDepth.inPool()) {
        IdleUseRules.check(shadow, lifecycle, probe);
      }
      if (replaces && lifecycle.phase == ObjectLifecycle.Phase.IDLE) {
        // What an acquire sets up counts as its new user's.
        shadow.cells[cell] = NEEDS_CHECK | (callDepth.inPool() ? id : ShadowEncoding.RESET);
      }
    } else if (probe.use == Use.READ && !callDepth.inPool()) {
      readStale(object, shadow, lifecycle, id);
    } else if (probe.writes()) {
      if (lifecycle.releaser == callDepth && lifecycle.phase == ObjectLifecycle.Phase.IN_USE) {
        Shadows.listener.resetAfterReuse(lifecycle, probe, lifecycle.pathOf(shadow, cell));
      }
      shadow.cells[cell] = replaces ? id : shadow.cells[cell];
    }
    if (shadow.cells[cell] >= 0) {
      shadow.publish();
    }
  }

  private static void readStale(Object object, Shadow shadow, ObjectLifecycle lifecycle, int id) {
    ProbeSite probe = ProbeSite.of(id);
    int cell = probe.fieldRef.cell;
    FieldReader field = shadow.layout.fields[cell];
    if (field == null
        || shadow.cells[cell] >= 0
        || (shadow.cells[cell] & ShadowEncoding.INHERITED) == 0) {
      return;
    }
    int caller = probe.method.library || probe.method.accessor ? shadow.cells[CALLER] : 0;
    if (probe.comparesCache || (caller != 0 && ProbeSite.of(caller).comparesCache)) {
      // The field either holds the new user's value already, or is about to get it.
      shadow.cells[cell] = caller != 0 ? caller : id;
      return;
    }
    // A library's hidden fields are caches and capacities, which it keeps on purpose.
    boolean shown = field.declared.isPublic() || probe.method.getter;
    boolean managedByLibrary = lifecycle.byLibrary && lifecycle.shadow.layout.library;
    if (probe.incidental || (probe.method.library && (managedByLibrary || !shown))) {
      return;
    }
    ProbeSite call = caller == 0 ? null : ProbeSite.of(caller);
    if (!shadow.stillInherits(cell, field, object)) {
      shadow.cells[cell] = 0;
    } else if ((call == null || !call.incidental)
        && Shadows.listener.readStale(
            lifecycle, probe, call, new StaleField(object, shadow, lifecycle, cell, field))) {
      // One user's further reads are the same fault; the next user's are not.
      shadow.cells[cell] &= ~NEEDS_CHECK;
    }
  }

  private record StaleField(
      Object object, Shadow shadow, ObjectLifecycle lifecycle, int cell, FieldReader field)
      implements StrictListener.Stale {
    @Override
    public String path() {
      return String.valueOf(lifecycle.pathOf(shadow, cell));
    }

    @Override
    public ProbeSite writer() {
      return ProbeSite.of(shadow.cells[cell] & ShadowEncoding.WRITER);
    }

    @Override
    public @Nullable Object value() {
      return field.shown(field.bits(object), field.label(object));
    }

    @Override
    public @Nullable Object freshValue() {
      InitialValues initial = lifecycle.initialValues();
      initial = initial == null || shadow.heldIn == 0 ? initial : initial.partIn(shadow.heldIn);
      return initial == null ? null : field.shown(initial.bits[cell], initial.labels[cell]);
    }
  }
}
