package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.CALLER;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.NEEDS_CHECK;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Looks into each access that a probe did not let pass, and tells faults from a pool's chores. */
final class AccessChecker {
  private AccessChecker() {}

  @DontInline
  static void check(@Nullable Object object, int id) {
    try {
      Shadow shadow = object == null ? null : Shadows.find(object);
      ObjectLifecycle lifecycle = shadow == null ? null : shadow.lifecycle;
      if (object != null && (shadow == null || lifecycle == null)) {
        // It is a copy of a pooled object, or was shadowed before a detach.
        ShadowLayout.of(object.getClass()).publish(object, null, 0);
      } else if (object != null && shadow != null && lifecycle != null) {
        checkShadowed(object, shadow, lifecycle, id);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static void checkShadowed(
      Object object, Shadow shadow, ObjectLifecycle lifecycle, int id) {
    ProbeSite probe = ProbeSite.of(id);
    int cell = probe.fieldRef.cell;
    PoolCallDepth callDepth = PoolCallDepth.current();
    boolean replaces = probe.writes() && probe.use != Use.APPEND;
    if (lifecycle.phase == ObjectLifecycle.Phase.IDLE) {
      if (!callDepth.inPool()) {
        usedWhileIdle(shadow, lifecycle, probe);
      }
      if (replaces) {
        // What an acquire sets up counts as its new user's.
        shadow.cells[cell] = callDepth.inPool() ? NEEDS_CHECK | id : NEEDS_CHECK;
      }
    } else if (probe.use == Use.READ && !callDepth.inPool()) {
      readStale(object, shadow, lifecycle, probe);
    } else if (probe.writes()) {
      if (lifecycle.releaser == callDepth && lifecycle.phase == ObjectLifecycle.Phase.IN_USE) {
        Shadows.listener.overtaken(lifecycle, probe, lifecycle.pathOf(shadow, cell));
      }
      shadow.cells[cell] = replaces ? id : shadow.cells[cell];
    }
    if (shadow.cells[cell] >= 0) {
      shadow.publish();
    }
  }

  private static void usedWhileIdle(Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe) {
    ProbeSite.Method method = probe.method;
    boolean own = method.instance && isOwnClass(shadow, lifecycle, method);
    boolean inside = own || method.library;
    ProbeSite call = lifecycle.handedOver;
    if (own && probe.beforeOwnRelease) {
      // This is the start of a double release, which has a finding of its own.
      return;
    }
    if (probe.use != Use.READ && !probe.writes()) {
      // An object that calls its own methods is still serving the call that was reported.
      if (!(own && lifecycle.reported)) {
        handedOver(shadow, lifecycle, probe);
      }
      return;
    }
    // Until the game hands it back to the library, what that does to it is its own tidying up.
    if (lifecycle.byLibrary && call == null && (method.library || (own && method.facade))) {
      return;
    }
    boolean belowCall =
        call != null
            && inside
            && (lifecycle.reported || method.library || call.name.equals(method.name));
    String path = lifecycle.pathOf(shadow, probe.fieldRef.cell);
    Shadows.listener.usedAfterRelease(lifecycle, probe, belowCall ? call : null, path);
    lifecycle.reported |= belowCall;
  }

  private static void handedOver(Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe) {
    // A game that marks objects as idle calls them all, and each looks at its own flag.
    PoolType type = lifecycle.poolCounters.pool.type;
    boolean flagged = type.releasesByFlag || type.searchesByFlag;
    boolean releases = shadow.layout.releasers.contains(probe.name);
    boolean fault = probe.use == Use.CALL && shadow.heldIn == 0 && !flagged && !releases;
    lifecycle.handedOver = probe;
    lifecycle.reported = fault;
    if (fault) {
      Shadows.listener.usedAfterRelease(lifecycle, probe, probe, null);
    }
  }

  private static void readStale(
      Object object, Shadow shadow, ObjectLifecycle lifecycle, ProbeSite probe) {
    int cell = probe.fieldRef.cell;
    FieldReader field = shadow.layout.fields[cell];
    if (field == null || shadow.cells[cell] >= 0) {
      return;
    }
    // A library's hidden fields are caches and capacities, which it keeps on purpose.
    boolean shown = field.declared.isPublic() || probe.method.getter;
    boolean librarys = lifecycle.byLibrary && lifecycle.shadow.layout.library;
    if (probe.incidental || (probe.method.library && (librarys || !shown))) {
      return;
    }
    int caller = probe.method.library ? shadow.cells[CALLER] : 0;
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

  private static boolean isOwnClass(
      Shadow shadow, ObjectLifecycle lifecycle, ProbeSite.Method method) {
    return lifecycle.shadow.layout.lineage.contains(method.className)
        || shadow.layout.lineage.contains(method.className);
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
