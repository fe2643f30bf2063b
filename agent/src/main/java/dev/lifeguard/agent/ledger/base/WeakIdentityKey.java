package dev.lifeguard.agent.ledger.base;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** The base of every record about one of the game's objects, to which it refers weakly. */
public abstract class WeakIdentityKey extends WeakReference<Object> {
  public final int hash;

  protected WeakIdentityKey(@Nullable Object subject) {
    super(subject);
    hash = System.identityHashCode(subject);
  }

  /** Called once, when the subject is found to have been collected. */
  protected void collected() {}
}
