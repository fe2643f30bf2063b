package dev.lifeguard.agent.ledger;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** What we know about one of the game's objects, without keeping it alive. */
public abstract class WeakIdentityKey extends WeakReference<Object> {
  public final int hash;

  protected WeakIdentityKey(@Nullable Object subject) {
    super(subject);
    hash = System.identityHashCode(subject);
  }

  /** Called once, when the subject is found to have been collected. */
  void collected() {}
}
