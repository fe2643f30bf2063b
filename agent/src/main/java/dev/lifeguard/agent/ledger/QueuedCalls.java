package dev.lifeguard.agent.ledger;

import static dev.lifeguard.agent.ledger.counters.LedgerStatus.STATUS;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import dev.lifeguard.agent.ledger.base.WeakIdentityTable;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import org.jspecify.annotations.Nullable;

/**
 * Hooks that give a call which a library queued, such as a removal during an update, the game's
 * line that asked for it. The library stands for each such call by a pooled object.
 */
public final class QueuedCalls {
  private static final WeakIdentityTable<Release> RELEASES = new WeakIdentityTable<>(false);

  /** A call in a queue that runs its newest call first. */
  private static final class Release extends WeakIdentityKey {
    /** The state of what it will release, if that was in use when the call was queued. */
    @Nullable ObjectState subject;

    Release(Object call) {
      super(call);
    }
  }

  private QueuedCalls() {}

  public static void releaseQueued(Object call, @Nullable Object subject) {
    try {
      ObjectState state = inUseStateOf(subject);
      if (state != null) {
        Release release = RELEASES.find(call);
        (release != null ? release : RELEASES.add(call, new Release(call))).subject = state;
      }
    } catch (StackOverflowError notNoted) {
      // A double release would name its lines in the order in which they ran.
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  /** The site for what the call does now that it runs, or else {@code otherwise}. */
  public static int siteOf(@Nullable Object call, int otherwise) {
    try {
      ObjectState state = inUseStateOf(call);
      return call == null || state == null || state.acquiredAt == 0
          ? otherwise
          : inOrderOfAsking(RELEASES.find(call), state.acquiredAt);
    } catch (StackOverflowError notLookedUp) {
      return otherwise;
    } catch (Throwable failure) {
      Ledger.fail(failure);
      return otherwise;
    }
  }

  /** If a later call has overtaken this one, the game's second release is that later one. */
  private static int inOrderOfAsking(@Nullable Release release, char site) {
    ObjectState subject = release == null ? null : release.subject;
    if (release == null || subject == null) {
      return site;
    }
    release.subject = null;
    if (!subject.idle()) {
      return site;
    }
    int later = subject.releasedAt;
    subject.releasedAt = site;
    return later;
  }

  private static @Nullable ObjectState inUseStateOf(@Nullable Object object) {
    ObjectState state = object == null || !STATUS.running ? null : Ledger.stateOf(object);
    return state != null && state.inUse() ? state : null;
  }
}
