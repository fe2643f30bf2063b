package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.Cells.ALARM;
import static dev.lifeguard.agent.ledger.strict.Cells.CALLER;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.PoolType;
import dev.lifeguard.agent.ledger.strict.Access.Use;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/** Looks into each access that a probe did not let pass, and tells faults from a pool's chores. */
final class Alarms {
  private Alarms() {}

  @DontInline
  static void ring(@Nullable Object object, int id) {
    try {
      Shadow shadow = object == null ? null : Shadows.find(object);
      Life life = shadow == null ? null : shadow.life;
      if (object != null && (shadow == null || life == null)) {
        // It is a copy of a pooled object, or was shadowed before a detach.
        Layout.of(object.getClass()).publish(object, null, 0);
      } else if (object != null && shadow != null && life != null) {
        lookInto(object, shadow, life, id);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  private static void lookInto(Object object, Shadow shadow, Life life, int id) {
    Access access = Access.of(id);
    int cell = access.member.cell;
    Scope scope = Scope.current();
    boolean replaces = access.writes() && access.use != Use.APPEND;
    if (life.phase == Life.Phase.IDLE) {
      if (!scope.inPool()) {
        usedWhileIdle(shadow, life, access);
      }
      if (replaces) {
        // What an acquire sets up counts as its new user's.
        shadow.cells[cell] = scope.inPool() ? ALARM | id : ALARM;
      }
    } else if (access.use == Use.READ && !scope.inPool()) {
      readStale(object, shadow, life, access);
    } else if (access.writes()) {
      if (life.releaser == scope && life.phase == Life.Phase.IN_USE) {
        Shadows.witness.overtaken(life, access, life.pathOf(shadow, cell));
      }
      shadow.cells[cell] = replaces ? id : shadow.cells[cell];
    }
    if (shadow.cells[cell] >= 0) {
      shadow.publish();
    }
  }

  private static void usedWhileIdle(Shadow shadow, Life life, Access access) {
    Access.Method method = access.method;
    boolean own = method.instance && isOwnClass(shadow, life, method);
    boolean inside = own || method.library;
    Access call = life.handedOver;
    if (own && access.beforeOwnRelease) {
      // This is the start of a double release, which has a finding of its own.
      return;
    }
    if (access.use != Use.READ && !access.writes()) {
      // An object that calls its own methods is still serving the call that was reported.
      if (!(own && life.told)) {
        handedOver(shadow, life, access);
      }
      return;
    }
    // Until the game hands it back to the library, what that does to it is its own tidying up.
    if (life.byLibrary && call == null && (method.library || (own && method.facade))) {
      return;
    }
    boolean belowCall =
        call != null && inside && (life.told || method.library || call.name.equals(method.name));
    String path = life.pathOf(shadow, access.member.cell);
    Shadows.witness.usedAfterRelease(life, access, belowCall ? call : null, path);
    life.told |= belowCall;
  }

  private static void handedOver(Shadow shadow, Life life, Access access) {
    // A game that marks objects as idle calls them all, and each looks at its own flag.
    PoolType type = life.account.pool.type;
    boolean flagged = type.releasesByFlag || type.searchesByFlag;
    boolean releases = shadow.layout.releasers.contains(access.name);
    boolean fault = access.use == Use.CALL && shadow.heldIn == 0 && !flagged && !releases;
    life.handedOver = access;
    life.told = fault;
    if (fault) {
      Shadows.witness.usedAfterRelease(life, access, access, null);
    }
  }

  private static void readStale(Object object, Shadow shadow, Life life, Access access) {
    int cell = access.member.cell;
    Field field = shadow.layout.fields[cell];
    if (field == null || shadow.cells[cell] >= 0) {
      return;
    }
    // A library's hidden fields are caches and capacities, which it keeps on purpose.
    boolean shown = field.declared.isPublic() || access.method.getter;
    boolean librarys = life.byLibrary && life.shadow.layout.library;
    if (access.incidental || (access.method.library && (librarys || !shown))) {
      return;
    }
    int caller = access.method.library ? shadow.cells[CALLER] : 0;
    Access call = caller == 0 ? null : Access.of(caller);
    if (!shadow.stillInherits(cell, field, object)) {
      shadow.cells[cell] = 0;
    } else if ((call == null || !call.incidental)
        && Shadows.witness.readStale(
            life, access, call, new StaleField(object, shadow, life, cell, field))) {
      // One user's further reads are the same fault; the next user's are not.
      shadow.cells[cell] &= ~ALARM;
    }
  }

  private static boolean isOwnClass(Shadow shadow, Life life, Access.Method method) {
    return life.shadow.layout.lineage.contains(method.className)
        || shadow.layout.lineage.contains(method.className);
  }

  private record StaleField(Object object, Shadow shadow, Life life, int cell, Field field)
      implements Witness.Stale {
    @Override
    public String path() {
      return String.valueOf(life.pathOf(shadow, cell));
    }

    @Override
    public Access writer() {
      return Access.of(shadow.cells[cell] & Cells.WRITER);
    }

    @Override
    public @Nullable Object value() {
      return field.shown(field.bits(object), field.label(object));
    }

    @Override
    public @Nullable Object freshValue() {
      Fresh fresh = life.fresh();
      fresh = fresh == null || shadow.heldIn == 0 ? fresh : fresh.partIn(shadow.heldIn);
      return fresh == null ? null : field.shown(fresh.bits[cell], fresh.labels[cell]);
    }
  }
}
