package dev.lifeguard.agent.ledger.objects;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.OwnCost;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * The state of an object that has a reference count. It keeps a count of its own, because reading
 * the object's would run the game's code.
 *
 * <p>An <i>owner</i> is another counted object that holds a reference to this one, as a slice does
 * to its buffer, or a composite to its components.
 */
public final class CountedState extends ObjectState {
  /** A result of {@link #release}: the object had fewer references than that. */
  public static final int TOO_MANY = -1;

  /** A result of {@link #release}: the count is not known. */
  public static final int UNKNOWN = -2;

  private static final long COUNTS = UNSAFE.objectFieldOffset(CountedState.class, "counts");
  private static final long ONE_OWNER = 1L << Integer.SIZE;

  /** The id of its pool's type. */
  public final int type;

  /** The number of references, and above it how many of them owners hold. Negative if unknown. */
  private long counts;

  /** The id of the thread that acquired it. */
  public int acquiredOn;

  /** Its size in bytes, or 0. */
  public int bytes;

  /** The game's line that last received it from a library or passed it to one, or 0. */
  public char passedAt;

  /**
   * The game's first and last lines that retained it since it last had only one reference, or 0. No
   * release says which retain it is for, so either may be the one that is never matched.
   */
  public char firstRetainedAt;

  public char lastRetainedAt;

  /** Whether a scan of the table finds it. If not, only the object's added field refers to it. */
  public boolean inTable;

  /** Whether the object was made with no pool behind it. */
  private boolean unpooled;

  /** Whether the game has shown that it will never release the object. */
  private boolean constant;

  private final byte session = ObjectStates.session;

  /**
   * Whether no line of the game's asked for it, so that it is charged to a handler which gets it.
   */
  public boolean acquiredByLibrary;

  /** Whether a library made the last release, so that the site is where it got the object. */
  public boolean releasedByLibrary;

  /** When a heap search first found no path to it, by {@link System#nanoTime}. */
  public long unreachedSince;

  private @Nullable ViewReferences views;

  private CountedState(Object object, int hash, int type) {
    super(object, hash);
    this.type = type;
  }

  public static CountedState outsideTable(Object object, int type) {
    long mark = OwnCost.begin();
    CountedState state = new CountedState(object, 0, type);
    OwnCost.end(mark);
    state.unpooled = true;
    return state;
  }

  /** It takes over from {@code earlier}, which was outside the table. */
  public static CountedState forTable(Object object, int type, @Nullable CountedState earlier) {
    CountedState state = new CountedState(object, System.identityHashCode(object), type);
    if (earlier != null) {
      state.counts = earlier.counts;
      state.passedAt = earlier.passedAt;
      state.firstRetainedAt = earlier.firstRetainedAt;
      state.lastRetainedAt = earlier.lastRetainedAt;
      state.acquiredByLibrary = earlier.acquiredByLibrary;
      state.unpooled = earlier.unpooled;
    }
    return state;
  }

  /** Begins a use of the object, with one reference. */
  @ForceInline
  public void reset(boolean byLibrary) {
    counts = 1;
    passedAt = 0;
    firstRetainedAt = 0;
    acquiredByLibrary = byLibrary;
    if (views != null) {
      views.clear();
    }
  }

  /** Returns false if the object has no reference left, so that it cannot be retained. */
  @ForceInline
  public boolean retain(int amount, boolean byOwner) {
    while (true) {
      long old = UNSAFE.getLongOpaque(this, COUNTS);
      if (old == 0) {
        return false;
      } else if (old < 0 || (int) old + amount < 0) {
        return true;
      } else if (UNSAFE.weakCompareAndSetLongPlain(
          this, COUNTS, old, old + amount + (byOwner ? ONE_OWNER : 0))) {
        return true;
      }
    }
  }

  /**
   * Returns how many references are left, {@link #TOO_MANY} or {@link #UNKNOWN}. It is atomic, so
   * that of two threads which release one reference at once, one is caught.
   */
  @ForceInline
  public int release(int amount, boolean byOwner) {
    while (true) {
      long old = UNSAFE.getLongOpaque(this, COUNTS);
      int left = (int) old - amount;
      if (old < 0 || left < 0) {
        return old < 0 ? UNKNOWN : TOO_MANY;
      }
      long next = left == 0 ? 0 : old - amount - (byOwner && old >= ONE_OWNER ? ONE_OWNER : 0);
      if (UNSAFE.weakCompareAndSetLongPlain(this, COUNTS, old, next)) {
        return left;
      }
    }
  }

  /** Releases its only reference, if that is what it has. This is not atomic. */
  @ForceInline
  public boolean releaseOnly() {
    boolean only = counts == 1;
    if (only) {
      counts = 0;
    }
    return only;
  }

  /** The game's line has just retained it, by {@code amount}. */
  @ForceInline
  public void retainedAt(char site, int amount) {
    if (firstRetainedAt == 0 || (int) counts == amount + 1) {
      firstRetainedAt = site;
    }
    lastRetainedAt = site;
  }

  /** The line's retain has been matched. */
  public void releasedFor(char site) {
    if (firstRetainedAt == site) {
      firstRetainedAt = lastRetainedAt == site ? 0 : lastRetainedAt;
    } else if (lastRetainedAt == site) {
      lastRetainedAt = firstRetainedAt;
    }
  }

  /**
   * A pool needs its memory back whatever the game intends, so this exempts only unpooled objects.
   */
  public void becomeConstant() {
    constant = unpooled;
  }

  /** Whether it is from before the agent was detached, so that calls have been missed. */
  public boolean isStale() {
    return session != ObjectStates.session;
  }

  /** One of its references now belongs to an owner. */
  public void giveToOwner() {
    long old;
    do {
      old = UNSAFE.getLongOpaque(this, COUNTS);
    } while (old > 0 && !UNSAFE.weakCompareAndSetLongPlain(this, COUNTS, old, old + ONE_OWNER));
  }

  /** A call was missed, so the object is not judged until it is acquired again. */
  public void forgetCount() {
    counts = -1;
  }

  public boolean hasReferences() {
    return counts != 0;
  }

  /** Two threads may each create one, which at worst names another of the game's lines. */
  public ViewReferences views() {
    ViewReferences known = views;
    if (known == null) {
      known = new ViewReferences();
      views = known;
    }
    return known;
  }

  /** A reference that a line took through a view is that line's to release. */
  @Override
  public int acquireSite() {
    int viewSite = views == null ? 0 : views.anySite();
    return viewSite != 0 ? viewSite : acquiredAt;
  }

  /**
   * If owners hold all of its references, it can only be lost with them, which is their finding.
   */
  @Override
  public boolean mayLeak() {
    long now = counts;
    return !constant && now > 0 && (int) now > now >>> Integer.SIZE;
  }
}
