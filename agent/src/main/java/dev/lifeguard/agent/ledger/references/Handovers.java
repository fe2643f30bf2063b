package dev.lifeguard.agent.ledger.references;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.NONE;
import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.objects.CountedState;
import org.jspecify.annotations.Nullable;

/**
 * Makes a line of the game's answer for an object that it did not acquire: a handler that a library
 * gave it to, or a line that retained it through a view.
 */
final class Handovers {
  /** The value of a view's added field while a line holds a reference through it. */
  private static final class Mark {
    final char site;

    /** Whether that line retained the view, rather than being handed it. */
    final boolean retained;

    Mark(char site, boolean retained) {
      this.site = site;
      this.retained = retained;
    }
  }

  /** The marks by site, so that marking a view makes no garbage. */
  private static final @Nullable Mark[] MARKS = new Mark[Character.MAX_VALUE + 1];

  private Handovers() {}

  static void toHandler(@Nullable Object message, CountedState state, char site) {
    boolean isFirstHandler = state.passedAt == 0;
    state.passedAt = site;
    if (!state.acquiredByLibrary || !state.inUse()) {
      return;
    }
    // The frames of one buffer may be views of it, each of which ends up with another handler.
    Object view = CountedLayout.viewInside(message);
    if (view != null ? mark(view, state, site, false) : state.acquiredAt != site) {
      count(state, site);
      state.acquiredAt = view == null || isFirstHandler ? site : state.acquiredAt;
    }
  }

  static void retainedThrough(Object view, char site) {
    CountedState state = CountedLayout.stateInside(view);
    if (state == null || !state.inUse()) {
      return;
    }
    Mark handed = markOf(view);
    if (handed != null && !handed.retained) {
      // The view's next release takes its mark away, though the handler still has a reference.
      state.acquiredAt = handed.site;
    } else if (mark(view, state, site, true)) {
      count(state, site);
    }
  }

  static void releasedThrough(Object view) {
    Mark mark = markOf(view);
    CountedState state = mark == null ? null : CountedLayout.stateInside(view);
    if (mark != null && state != null) {
      UNSAFE.putReference(view, CountedLayout.of(view).stateField, null);
      state.views().remove(mark.site);
      if (mark.retained) {
        state.releasedFor(mark.site);
      }
    }
  }

  private static @Nullable Mark markOf(Object view) {
    long field = CountedLayout.of(view).stateField;
    return field != NONE && UNSAFE.getReference(view, field) instanceof Mark mark ? mark : null;
  }

  /** Returns false if the view stays with the line that has it. */
  private static boolean mark(Object view, CountedState state, char site, boolean retained) {
    long field = CountedLayout.of(view).stateField;
    if (field == NONE) {
      return false;
    }
    Mark old = markOf(view);
    if (old != null) {
      if (old.retained || retained || old.site == site) {
        return false;
      }
      state.views().remove(old.site);
    }
    Mark mark = MARKS[site];
    if (mark == null || mark.retained != retained) {
      mark = new Mark(site, retained);
      MARKS[site] = mark;
    }
    UNSAFE.putReference(view, field, state.views().add(site) ? mark : null);
    return true;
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
