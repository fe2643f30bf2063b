package dev.lifeguard.agent.ledger.threads;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.AbstractOwnableSynchronizer;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** The locks that were held at every use of a pool so far. It refers to them weakly. */
public final class LockSet {
  private static final long OWNER =
      UnsafeFields.offsetOf(AbstractOwnableSynchronizer.class, "exclusiveOwnerThread");

  private final List<WeakReference<Object>> locks = new ArrayList<>(2);

  LockSet(List<Object> candidates) {
    for (Object lock : candidates) {
      locks.add(new WeakReference<>(lock));
    }
  }

  /** Whether the object is a {@code java.util.concurrent} lock, or the part that has its owner. */
  public static boolean isExplicitLock(Object object) {
    return object instanceof AbstractOwnableSynchronizer || object.getClass() == StampedLock.class;
  }

  /** Whether the current thread holds it exclusively, as a monitor or as an explicit lock. */
  public static boolean isHeld(@Nullable Object lock) {
    if (lock == null) {
      return false;
    } else if (Thread.holdsLock(lock)) {
      return true;
    } else if (lock instanceof AbstractOwnableSynchronizer) {
      return OWNER != UnsafeFields.NONE
          && UNSAFE.getReference(lock, OWNER) == Thread.currentThread();
    }
    // It has no owner, so whoever finds it locked is taken to hold it.
    return lock.getClass() == StampedLock.class && ((StampedLock) lock).isWriteLocked();
  }

  /** Drops the locks that the current thread does not hold, and says whether any is left. */
  boolean retainHeld() {
    for (int i = locks.size() - 1; i >= 0; i--) {
      if (!isHeld(locks.get(i).get())) {
        locks.remove(i);
      }
    }
    return !locks.isEmpty();
  }
}
