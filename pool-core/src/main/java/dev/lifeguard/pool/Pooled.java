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
  static final int IN_USE = -1;
  static final int RELEASING = -2;
  static final int NEW = -3;
  static final int DESTROYED = -4;

  private static final AtomicLong LAST_ID = new AtomicLong();

  private final transient long id = LAST_ID.incrementAndGet();
  private final K type;

  /** One of the constants above or, while idle, its place in its shelf's stack. */
  transient int state = NEW;

  /** Its index among its shelf's objects. */
  transient int slot;

  transient @Nullable Shelf<K> shelf;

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
    return state >= 0;
  }

  public final boolean isInUse() {
    return state == IN_USE;
  }

  /**
   * When it went idle, on its pool's clock; for an object in use, now. With a {@linkplain
   * PoolSettings#coarseClock coarse clock} it may be later than the release, never earlier.
   *
   * @throws IllegalStateException if it is new or destroyed
   */
  public final long lastUsed() {
    if (shelf == null || state == DESTROYED) {
      throw new IllegalStateException(label() + " is in no pool");
    }
    return shelf.isTimed(this) ? shelf.idleSince(this) : shelf.owner.now();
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

  /** Always throws, because a copy would claim the original's place in the pool. */
  @Override
  protected final Object clone() throws CloneNotSupportedException {
    throw new CloneNotSupportedException(label() + " is pooled: acquire another in its place");
  }

  /** For messages, which must not depend on a subclass's toString. */
  final String label() {
    return getClass().getName() + " #" + id + " (" + type + ")";
  }
}
