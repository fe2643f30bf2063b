package dev.lifeguard.agent.ledger.base;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/** The base of every record about one of the game's objects, to which it refers weakly. */
public abstract class WeakIdentityKey extends WeakReference<Object> {
  public final int hash;

  protected WeakIdentityKey(@Nullable Object subject) {
    this(subject, System.identityHashCode(subject));
  }

  /** A record that no table will hold can do without the identity hash, which is slow to make. */
  protected WeakIdentityKey(@Nullable Object subject, int hash) {
    super(subject);
    this.hash = hash;
  }

  /** Called once, when the subject is found to have been collected. */
  protected void collected() {}
}
