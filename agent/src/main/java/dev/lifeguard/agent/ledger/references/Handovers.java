package dev.lifeguard.agent.ledger.references;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.objects.CountedState;
import org.jspecify.annotations.Nullable;

/**
 * Charges an object with a reference count to a line that did not acquire it: a handler that a
 * library gave it to, or a line that retained it through a view.
 */
final class Handovers {
  private Handovers() {}

  static void toHandler(@Nullable Object message, CountedState state, char site) {
    boolean isFirstHandler = state.passedAt == 0;
    state.passedAt = site;
    if (!state.acquiredByLibrary || !state.inUse()) {
      return;
    }
    // The frames of one buffer may be views of it, each of which ends up with another handler.
    Object view = CountedLayout.viewInside(message);
    if (view != null ? handOver(view, state, site) : state.acquiredAt != site) {
      count(state, site);
      state.acquiredAt = view == null || isFirstHandler ? site : state.acquiredAt;
    }
  }

  /** {@code site} is 0 if the game has made no call. */
  static void retainedThrough(Object view, char site) {
    long field = CountedLayout.of(view).stateField;
    for (ViewMark mark = markOf(view, field); mark != null; mark = markOf(view, field)) {
      if (UNSAFE.compareAndSetReference(view, field, mark, mark.more())) {
        return;
      }
    }
    CountedState state = site == 0 || field == NONE ? null : CountedLayout.stateInside(view);
    if (state != null && state.inUse()) {
      replace(view, state, null, ViewMark.of(site, true));
      count(state, site);
    }
  }

  static void releasedThrough(Object view) {
    long field = CountedLayout.of(view).stateField;
    ViewMark mark = markOf(view, field);
    while (mark != null && !UNSAFE.compareAndSetReference(view, field, mark, mark.fewer)) {
      mark = markOf(view, field);
    }
    CountedState state = mark == null ? null : CountedLayout.stateInside(view);
    if (mark != null && state != null && mark.fewer == null) {
      state.views().remove(mark.site);
      if (mark.retained) {
        state.releasedFor(mark.site);
      }
    }
  }

  /** Returns false if the view stays with the line that has it. */
  private static boolean handOver(Object view, CountedState state, char site) {
    ViewMark old = markOf(view, CountedLayout.of(view).stateField);
    if (old != null && (old.retained || old.site == site)) {
      return false;
    }
    replace(view, state, old, old == null ? ViewMark.of(site, false) : old.handedTo(site));
    return true;
  }

  /** Does nothing if another thread has changed the mark. */
  private static void replace(
      Object view, CountedState state, @Nullable ViewMark old, ViewMark next) {
    if (state.views().add(next.site)) {
      boolean replaced =
          UNSAFE.compareAndSetReference(view, CountedLayout.of(view).stateField, old, next);
      ViewMark dropped = replaced ? old : next;
      if (dropped != null) {
        state.views().remove(dropped.site);
      }
    }
  }

  private static @Nullable ViewMark markOf(Object view, long field) {
    return field != NONE && UNSAFE.getReferenceAcquire(view, field) instanceof ViewMark mark
        ? mark
        : null;
  }

  private static void count(CountedState state, char site) {
    Object object = state.get();
    CallCounter counter =
        object == null
            ? null
            : ReferenceCounting.counter(ThreadState.current(), state.type, site, object);
    if (counter != null) {
      counter.handovers++;
    }
  }
}
