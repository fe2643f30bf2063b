package dev.lifeguard.agent.ledger;

/**
 * The state of one pooled object, in 48 bytes. It holds only numbers, because storing a reference
 * costs a collector's write barrier. The pool's own hand-over orders one thread's writes before the
 * next one's reads.
 */
public sealed class Entry extends Tracked permits PaddedEntry {
  /** The holder of an object that no pool has had yet. */
  static final int UNSEEN = 0;

  /** The holder of an object whose state is in a {@link Tangle}. */
  static final int TANGLED = Integer.MIN_VALUE;

  /** Equal to no holder, so that a fast path which expects it is never taken. */
  static final int NEVER = Integer.MAX_VALUE;

  /** The id of its account while in use, and that id negated while idle. */
  int holder;

  char acquiredAt;
  char releasedAt;

  /** The account's clock at the last acquire. */
  float stamp;

  /** A release after this is the latest that its acquire site has seen. NaN if not known. */
  float deadline;

  Entry(Object object) {
    super(object);
  }

  boolean inUse() {
    return holder > 0;
  }

  boolean idle() {
    return holder < 0 && holder != TANGLED;
  }

  @Override
  void collected() {
    Kind.forget(this);
    if (holder == TANGLED) {
      Tangle.forget(this);
      return;
    }
    Account account = Accounts.find(Math.abs(holder));
    if (account != null && inUse()) {
      account.lost(acquiredAt, stamp);
    } else if (account != null) {
      account.idleObjectCollected();
    }
  }
}
