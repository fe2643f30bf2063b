package dev.lifeguard.agent.ledger.references;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.calls.ThreadState;
import dev.lifeguard.agent.ledger.objects.CountedState;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The methods that woven code calls for objects with a reference count. None of them throws.
 *
 * <p>Many of a library's methods lie between the game's call and the count. So the game's line is
 * not handed from method to method, but stays set on the thread until that call has ended.
 *
 * <p>A parameter {@code cached} is the object's added field, or the object itself where the woven
 * class cannot read that field. {@code ownSite} stands in when the game has made no call.
 */
public final class ReferenceHooks {
  /** A bit beside the site: the next retain or release is an owner's. */
  private static final int BY_OWNER = 1 << Character.SIZE;

  private ReferenceHooks() {}

  /** Before a call of the game's, and with 0 after it. */
  @ForceInline
  public static void setSite(int site) {
    ThreadState.current().referenceSite = site;
  }

  @ForceInline
  public static void beginOwnersCall() {
    ThreadState.current().referenceSite |= BY_OWNER;
  }

  @ForceInline
  public static void endOwnersCall() {
    ThreadState.current().referenceSite &= ~BY_OWNER;
  }

  /** The object has been given its first reference. */
  @ForceInline
  public static void acquired(
      @Nullable Object object, @Nullable Object cached, int type, int ownSite) {
    CountedState state = null;
    try {
      if (object != null) {
        state = find(object, cached);
        ReferenceCounting.acquire(object, state, type, ownSite);
      }
    } catch (Throwable failure) {
      failed(state, failure);
    }
  }

  /** The count is about to be overwritten, which a pool does with 1 as it hands the object out. */
  public static void setting(
      Object object, @Nullable Object cached, int count, int type, int ownSite) {
    if (count == 1) {
      acquired(object, cached, type, ownSite);
      return;
    }
    try {
      CountedState state = find(object, cached);
      if (state != null) {
        state.forgetCount();
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** The object needs no release unless it gets a part that does. */
  public static void created(Object object, @Nullable Object cached, int type, int ownSite) {
    try {
      ReferenceCounting.create(object, find(object, cached), type, ownSite);
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  @ForceInline
  public static void retaining(Object object, @Nullable Object cached, int amount) {
    CountedState state = null;
    try {
      state = find(object, cached);
      if (state != null && amount > 0) {
        ThreadState thread = ThreadState.current();
        int site = thread.referenceSite;
        if (!state.retain(amount, site >= BY_OWNER)) {
          ReferenceCounting.reportUse(state, (char) site);
        } else if (site == BY_OWNER) {
          thread.parentSite = state.passedAt;
        } else if (site != 0 && site < BY_OWNER) {
          state.retainedAt((char) site, amount);
        }
      }
    } catch (Throwable failure) {
      failed(state, failure);
    }
  }

  /** Counts the release before the object can be reused, perhaps by another thread. */
  @ForceInline
  public static void releasing(Object object, @Nullable Object cached, int amount, int ownSite) {
    CountedState state = null;
    try {
      state = find(object, cached);
      if (state != null && amount > 0) {
        ThreadState thread = ThreadState.current();
        int site = thread.referenceSite;
        int left =
            amount == 1 && ReferenceCounting.staysOnThread(state, thread) && state.releaseOnly()
                ? 0
                : state.release(amount, site >= BY_OWNER);
        if (left == 0) {
          ReferenceCounting.release(thread, object, state, (char) site, ownSite);
        } else if (left == CountedState.TOO_MANY) {
          ReferenceCounting.reportRelease(state, (char) site);
        }
      }
    } catch (Throwable failure) {
      failed(state, failure);
    }
  }

  /** The field that holds the object's size is about to be written. */
  @ForceInline
  public static void resized(Object object, int bytes) {
    try {
      CountedState state = CountedLayout.ofResized(object).stateOf(object);
      if (state != null) {
        state.bytes = bytes;
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** {@code owner} takes over its caller's reference to {@code part}. */
  public static void adopting(Object owner, @Nullable Object part) {
    try {
      ReferenceCounting.adopt(owner, CountedLayout.stateInside(part));
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** The object is being wrapped so that it cannot be released. */
  public static void makingConstant(@Nullable Object object) {
    try {
      CountedState state = CountedLayout.stateInside(object);
      if (state != null) {
        state.becomeConstant();
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** The game gives a message to a library, which will release it. */
  public static void passing(@Nullable Object message, int site) {
    try {
      CountedState state = CountedLayout.stateInside(message);
      if (state != null) {
        state.passedAt = (char) site;
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** One of the game's handlers has been called with a message. */
  public static void handling(@Nullable Object message, int site) {
    try {
      CountedState state = CountedLayout.stateInside(message);
      if (state != null) {
        Handovers.toHandler(message, state, (char) site);
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  public static void retainingView(Object view) {
    try {
      int site = ThreadState.current().referenceSite;
      Handovers.retainedThrough(view, site < BY_OWNER ? (char) site : 0);
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  public static void releasingView(Object view) {
    try {
      Handovers.releasedThrough(view);
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  /** A method that checks whether the object may be used is about to throw. */
  public static void refusing(Object object) {
    try {
      CountedState state = CountedLayout.stateInside(object);
      if (state != null && !state.hasReferences()) {
        ReferenceCounting.reportUse(state, 0);
      }
    } catch (Throwable failure) {
      failed(null, failure);
    }
  }

  @ForceInline
  private static @Nullable CountedState find(Object object, @Nullable Object cached) {
    if (cached instanceof CountedState state) {
      // A clone carries the state of its original.
      return state.refersTo(object) ? state : null;
    }
    return cached == null ? null : CountedLayout.of(object).stateOf(object);
  }

  @DontInline
  private static void failed(@Nullable CountedState state, Throwable failure) {
    if (!(failure instanceof StackOverflowError)) {
      Ledger.fail(failure);
    } else if (state != null) {
      state.forgetCount();
    }
  }
}
