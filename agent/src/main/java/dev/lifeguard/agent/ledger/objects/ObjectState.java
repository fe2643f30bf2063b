package dev.lifeguard.agent.ledger.objects;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import org.jspecify.annotations.Nullable;

/**
 * The state of one pooled object, in 48 bytes. An acquire or release stores only numbers in it,
 * because storing a reference costs a collector's write barrier. The pool's own hand-over orders
 * one thread's writes before the next one's reads.
 */
public sealed class ObjectState extends WeakIdentityKey permits CountedState, PaddedObjectState {
  /** The holder of an object that no pool has had yet. */
  public static final int UNSEEN = 0;

  /** The holder of an object whose state is in a {@code MultiOwnerState}. */
  public static final int MULTI_OWNER = Integer.MIN_VALUE;

  /** Equal to no holder, so that a fast path which expects it is never taken. */
  public static final int NEVER = Integer.MAX_VALUE;

  /** A bit of the stamp: the listener must be told of the object's release. */
  public static final int SAMPLED = 8;

  /** The stamp of an object that was given to its pool without having been acquired. */
  public static final int NEVER_ACQUIRED = Integer.MIN_VALUE;

  private static final int MARK_BITS = 7;
  private static final int FLAG_BITS = SAMPLED | MARK_BITS;
  private static final SearchMark[] MARKS = SearchMark.values();
  private static final long STAMP = UnsafeFields.offsetOf(ObjectState.class, "stamp");

  /** The id of its pool's counters while in use, and that id negated while idle. */
  public int holder;

  public char acquiredAt;
  public char releasedAt;

  /**
   * The bits of a float: how many releases its pool had seen at the last acquire. The lowest four
   * bits hold {@link #SAMPLED} and a {@link SearchMark} instead, so that one store resets them too.
   */
  public int stamp;

  /** The strict level's record of the object's fields and last use; otherwise null. */
  public int @Nullable [] shadowCells;

  ObjectState(Object object) {
    super(object);
  }

  ObjectState(Object object, int hash) {
    super(object, hash);
  }

  public static int stampFor(long releases) {
    return Float.floatToRawIntBits((float) releases) & ~FLAG_BITS;
  }

  /** How many releases its pool had seen when it was last acquired, to within about 1%. */
  public float releasesAtAcquire() {
    return Float.intBitsToFloat(stamp & ~FLAG_BITS);
  }

  public SearchMark mark() {
    return MARKS[stamp & MARK_BITS];
  }

  /** Returns false if the mark is not {@code from}, as when the game has acquired it again. */
  @SuppressWarnings("EnumOrdinal") // The ordinal is stored only for the life of the JVM.
  public boolean changeMark(SearchMark from, SearchMark to) {
    int old = stamp;
    return (old & MARK_BITS) == from.ordinal()
        && UnsafeFields.UNSAFE.compareAndSetInt(
            this, STAMP, old, (old & ~MARK_BITS) | to.ordinal());
  }

  public int acquireSite() {
    return acquiredAt;
  }

  /** Whether its loss while in use would be a leak of its own. */
  public boolean mayLeak() {
    return true;
  }

  public boolean inUse() {
    return holder > 0;
  }

  public boolean idle() {
    return holder < 0 && holder != MULTI_OWNER;
  }

  @Override
  protected void collected() {
    ObjectStates.collected(this);
    // A state that has been promoted is in two tables for a while, and each calls this.
    holder = UNSEEN;
  }
}
