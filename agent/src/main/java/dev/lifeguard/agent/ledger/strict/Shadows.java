package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.Standing;
import dev.lifeguard.agent.ledger.WeakTable;
import org.jspecify.annotations.Nullable;

/** Gives pooled objects and their parts shadows, and follows each acquire and release. */
public final class Shadows {
  private static final Witness NOBODY = new Witness() {};
  private static final WeakTable<Shadow> ALL = new WeakTable<>(true);

  static volatile Classes classes = new Classes() {};
  static volatile Witness witness = NOBODY;

  /** The game was running before we came, so an object that is new to us may have had users. */
  private static boolean late;

  private Shadows() {}

  public static void start(Classes woven, Witness listening, boolean quarantine, boolean attached) {
    ALL.clear();
    classes = woven;
    late = attached;
    Quarantine.on = quarantine;
    witness = listening;
  }

  /** Cells that objects still hold are dropped when they next ring an alarm. */
  public static void stop() {
    witness = NOBODY;
    Quarantine.on = false;
    ALL.clear();
  }

  /** Woven code calls this with what a pool has just made. */
  public static void created(@Nullable Object object) {
    try {
      Scope.current().made = System.identityHashCode(object);
      Layout layout = object == null ? null : Layout.of(object.getClass());
      if (object != null && layout != null && !layout.hasSeenNew()) {
        layout.example = new Fresh(layout, object, false);
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** Woven code calls this as a pool's override of its release begins. */
  public static void resetting(@Nullable Object object) {
    try {
      Life life = object == null ? null : lifeOf(object);
      if (life != null) {
        life.beginReset();
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  public static void acquired(Account account, int site, Object object) {
    Life life = lifeOf(object);
    boolean firstSight = life == null;
    life = life != null ? life : begin(account, object, true);
    if (life != null) {
      life.acquired(account, site);
    }
    if (life != null && Quarantine.on) {
      Quarantine.acquired(account, object, life, firstSight);
    }
  }

  public static void released(Account account, int site, Object object) {
    if (!Standing.isGivenBack(object)) {
      return;
    }
    Life life = lifeOf(object);
    // What is put into a class that may be only a queue is not known to be idle.
    life = life != null || !account.pool.confirmed() ? life : begin(account, object, false);
    Scope scope = Scope.current();
    if (life != null
        && life.beginRelease(account, site, scope, witness.releasedByLibrary(site, object))) {
      scope.endLater(life);
    }
  }

  static @Nullable Shadow find(Object object) {
    return ALL.find(object);
  }

  static @Nullable Life lifeOf(Object object) {
    Shadow shadow = ALL.find(object);
    return shadow == null || shadow.heldIn != 0 ? null : shadow.life;
  }

  private static @Nullable Life begin(Account account, Object object, boolean fromPool) {
    Layout layout = Layout.of(object.getClass());
    if (!layout.visible) {
      witness.invisible(account, object.getClass());
      return null;
    }
    Shadow shadow = shadow(object, layout);
    Life life = new Life(shadow, account);
    shadow.heldIn = 0;
    shadow.next = null;
    shadow.life = life;
    if (!late && fromPool) {
      Fresh fresh = new Fresh(layout, object, false);
      layout.example = layout.hasSeenNew() ? layout.example : fresh;
      life.fresh = fresh.sameAs(layout.example) ? layout.example : fresh;
    } else if (!late && layout.example == null) {
      layout.example = new Fresh(layout, object, true);
    }
    for (int cell = Cells.OTHER; cell < layout.fields.length; cell++) {
      Object part = layout.partIn(cell, object);
      if (part != null) {
        adopt(life, cell, part);
      }
    }
    return life;
  }

  private static void adopt(Life life, int cell, Object object) {
    Shadow part = ALL.find(object);
    if (part == null) {
      part = shadow(object, Layout.of(object.getClass()));
      part.heldIn = cell;
      part.life = life;
      part.next = life.shadow.next;
      life.shadow.next = part;
    } else if (part.heldIn != 0 && part.life != life) {
      // Two objects hold it, as after a shallow copy, so it is a part of neither.
      part.disown();
    }
  }

  private static Shadow shadow(Object object, Layout layout) {
    if (!layout.watched) {
      Member.watch(object.getClass());
      layout.watched = true;
    }
    Shadow shadow = ALL.add(object, new Shadow(object, layout));
    shadow.reset();
    return shadow;
  }
}
