package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.StrictAccess;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Creates the {@link Shadow} of each pooled object and part, and updates it at each acquire and
 * release.
 */
public final class Shadows {
  private static final StrictListener NO_LISTENER = new StrictListener() {};
  private static final WeakIdentityTable<Shadow> ALL = new WeakIdentityTable<>(true);

  static volatile ClassFacts classes = new ClassFacts() {};
  static volatile StrictListener listener = NO_LISTENER;

  /** The agent was attached, so an object that is seen for the first time may have had users. */
  private static boolean attachedLate;

  private Shadows() {}

  public static void start(
      ClassFacts woven, StrictListener listening, boolean quarantine, boolean attached) {
    ALL.clear();
    classes = woven;
    attachedLate = attached;
    Quarantine.on = quarantine;
    listener = listening;
  }

  /** Cells that objects still hold are dropped when a probe next checks them. */
  public static void stop() {
    listener = NO_LISTENER;
    Quarantine.on = false;
    ALL.clear();
  }

  /** Woven code calls this with what a pool has just made. */
  public static void created(@Nullable Object object) {
    try {
      PoolCallDepth.current().lastCreated = System.identityHashCode(object);
      ShadowLayout layout = object == null ? null : ShadowLayout.of(object.getClass());
      if (object != null && layout != null && !layout.hasSeenNew()) {
        layout.example = new InitialValues(layout, object, false);
      }
    } catch (Throwable failure) {
      failed(failure);
    }
  }

  /** Woven code calls this as a pool's override of its release begins. */
  public static void resetting(@Nullable Object object) {
    try {
      ObjectLifecycle lifecycle = object == null ? null : lifecycleOf(object);
      if (lifecycle != null) {
        lifecycle.beginReset();
      }
    } catch (Throwable failure) {
      failed(failure);
    }
  }

  public static void acquired(PoolCounters poolCounters, int site, Object object) {
    ObjectLifecycle lifecycle = lifecycleOf(object);
    boolean firstSight = lifecycle == null;
    lifecycle = lifecycle != null ? lifecycle : begin(poolCounters, object, true);
    if (lifecycle != null) {
      lifecycle.acquired(poolCounters, site);
    }
    if (lifecycle != null && Quarantine.on) {
      Quarantine.acquired(poolCounters, object, lifecycle, firstSight);
    }
  }

  public static void released(PoolCounters poolCounters, int site, Object object) {
    if (!StrictAccess.isGivenBack(object)) {
      return;
    }
    ObjectLifecycle lifecycle = lifecycleOf(object);
    // What is put into a class that may be only a queue is not known to be idle.
    lifecycle =
        lifecycle != null || !poolCounters.pool.confirmed()
            ? lifecycle
            : begin(poolCounters, object, false);
    PoolCallDepth callDepth = PoolCallDepth.current();
    if (lifecycle != null
        && lifecycle.beginRelease(
            poolCounters, site, callDepth, listener.releasedByLibrary(site, object))) {
      lifecycle.releasedItself = listener.releasesItself(site, object);
      callDepth.endLater(lifecycle);
    }
  }

  /** The game's last access since the object's last acquire, even if it has been collected. */
  public static @Nullable ProbeSite lastUse(ObjectState state) {
    int[] cells = StrictAccess.cellsOf(state);
    int id = cells == null ? 0 : cells[ShadowEncoding.LAST_USE];
    return id == 0 ? null : ProbeSite.of(id);
  }

  /** A stack overflow costs only the check in progress, since the game may catch it and go on. */
  static void failed(Throwable failure) {
    if (!(failure instanceof StackOverflowError)) {
      Ledger.fail(failure);
    }
  }

  /** The id of the game's call in progress on the owner of this part, or else {@code otherwise}. */
  @DontInline
  static int callerOfOwner(@Nullable Object part, int otherwise) {
    Shadow shadow = part == null ? null : ALL.find(part);
    ObjectLifecycle lifecycle = shadow == null ? null : shadow.lifecycle;
    int caller = lifecycle == null ? 0 : lifecycle.shadow.cells[ShadowEncoding.CALLER];
    return caller != 0 ? caller : otherwise;
  }

  static @Nullable Shadow find(Object object) {
    return ALL.find(object);
  }

  static @Nullable ObjectLifecycle lifecycleOf(Object object) {
    Shadow shadow = ALL.find(object);
    return shadow == null || shadow.heldIn != 0 ? null : shadow.lifecycle;
  }

  private static @Nullable ObjectLifecycle begin(
      PoolCounters poolCounters, Object object, boolean fromPool) {
    ShadowLayout layout = ShadowLayout.of(object.getClass());
    if (!layout.visible) {
      listener.invisible(poolCounters, object.getClass());
      return null;
    }
    Shadow shadow = shadow(object, layout);
    ObjectLifecycle lifecycle = new ObjectLifecycle(shadow, poolCounters);
    shadow.heldIn = 0;
    shadow.next = null;
    shadow.lifecycle = lifecycle;
    StrictAccess.linkCells(object, shadow.cells);
    if (!attachedLate && fromPool) {
      InitialValues initial = new InitialValues(layout, object, false);
      layout.example = layout.hasSeenNew() ? layout.example : initial;
      lifecycle.initialValues = initial.sameAs(layout.example) ? layout.example : initial;
    } else if (!attachedLate && layout.example == null) {
      layout.example = new InitialValues(layout, object, true);
    }
    for (int cell = ShadowEncoding.OTHER; cell < layout.fields.length; cell++) {
      Object part = layout.partIn(cell, object);
      if (part != null) {
        adopt(lifecycle, cell, part);
      }
    }
    return lifecycle;
  }

  private static void adopt(ObjectLifecycle lifecycle, int cell, Object object) {
    Shadow part = ALL.find(object);
    if (part == null) {
      part = shadow(object, ShadowLayout.of(object.getClass()));
      part.heldIn = cell;
      part.lifecycle = lifecycle;
      part.next = lifecycle.shadow.next;
      lifecycle.shadow.next = part;
    } else if (part.heldIn != 0 && part.lifecycle != lifecycle) {
      // Two objects hold it, as after a shallow copy, so it is a part of neither.
      part.detachFromOwner();
    }
  }

  private static Shadow shadow(Object object, ShadowLayout layout) {
    if (!layout.watched) {
      FieldRef.watch(object.getClass());
      layout.watched = true;
    }
    Shadow shadow = ALL.add(object, new Shadow(object, layout));
    shadow.reset();
    return shadow;
  }
}
