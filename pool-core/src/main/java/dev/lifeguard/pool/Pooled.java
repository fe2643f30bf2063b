package dev.lifeguard.pool;

import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The base class of pooled objects. A hook may use the pool and may throw: the pool stays intact.
 *
 * @param <K> the type key, by which one class can serve many kinds of thing
 */
public abstract class Pooled<K> {
  /** The slot of an object that is new or destroyed. */
  static final int NO_SLOT = Integer.MIN_VALUE;

  /** The type of every {@link Unkeyed} object. */
  static final Object NO_KEY = "no key";

  private static final AtomicLong LAST_ID = new AtomicLong();

  private final transient long id = LAST_ID.incrementAndGet();
  private final K type;

  /**
   * Its index in its pool's {@link Slots} while it is in use, and the complement while it is idle.
   * One field serves for both, because the smaller the objects, the more fit in the CPU's cache.
   */
  transient int slot = NO_SLOT;

  /** Null while it is new. It outlasts destruction, so that a late release finds the pool. */
  transient @Nullable Shelf<K> shelf;

  transient int generation;

  /** The base class of the objects of a {@link CheckedPool}, which need no type key. */
  public abstract static class Unkeyed extends Pooled<Object> {
    protected Unkeyed() {
      super(NO_KEY);
    }
  }

  /** Keys are compared by {@code equals} and must not change. Enums are ideal. */
  protected Pooled(K type) {
    this.type = Objects.requireNonNull(type, "type");
  }

  /** A number that no other pooled object has. It stays the same through every reuse. */
  public final long id() {
    return id;
  }

  public final K type() {
    return type;
  }

  /** Whether it waits in its pool. A new or destroyed object is neither idle nor in use. */
  public final boolean isIdle() {
    return slot < 0 && slot != NO_SLOT;
  }

  public final boolean isInUse() {
    return slot >= 0;
  }

  /**
   * How often it has been handed out. Whoever keeps a reference that may outlast this use of the
   * object keeps this number too, for {@link #isInUse(int)}.
   */
  public final int generation() {
    return generation;
  }

  /** Whether it is still in the use that had this {@link #generation}: not released since. */
  public final boolean isInUse(int generation) {
    return isInUse() && this.generation == generation;
  }

  /**
   * When it went idle, on its pool's clock; for an object in use, now. With a {@linkplain
   * PoolSettings#coarseClock coarse clock} it may be later than the release, never earlier. This
   * searches the idle objects of its type, so that a release need not store a time in the object.
   *
   * @throws IllegalStateException if it is new or destroyed
   */
  public final long lastUsed() {
    if (shelf == null || slot == NO_SLOT) {
      throw new IllegalStateException(label() + " is in no pool");
    }
    long now = shelf.owner.now();
    return isIdle() ? shelf.idleSinceOfSlot(~slot, now) : now;
  }

  /**
   * Gives this object back to the pool that it came from.
   *
   * @throws IllegalStateException if it is not in use
   */
  public final void release() {
    Shelf<K> home = shelf;
    if (home == null) {
      throw new IllegalStateException(label() + " was released, but it came from no pool");
    }
    home.owner.releaseAny(this);
  }

  /** Called when it leaves the idle objects. If this throws, the object is destroyed. */
  protected void onReuse() {}

  /** Called on each release: reset fields here. If this throws, the object is destroyed. */
  protected void onRelease() {}

  /** Called once, when the pool drops it for good: free native resources here. */
  protected void onDestroy() {}

  /** For messages, which must not depend on a subclass's toString. */
  final String label() {
    return getClass().getName() + " #" + id + (this instanceof Unkeyed ? "" : " (" + type + ")");
  }
}
