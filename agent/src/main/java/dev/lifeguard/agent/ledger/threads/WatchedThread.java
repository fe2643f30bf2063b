package dev.lifeguard.agent.ledger.threads;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.util.concurrent.atomic.AtomicInteger;
import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;

/** One of the game's threads: its name, and which pool call it is about to make or is inside. */
public abstract class WatchedThread extends WeakIdentityKey {
  /** Bits of {@link #inside}: the call is a sweep, or takes objects away from their owners. */
  public static final long SWEEPING = 1L << 16;

  public static final long RECLAIMING = 1L << 17;

  /** A bit of {@link #inside}: what the call destroys is broken. */
  public static final long INVALIDATING = 1L << 18;

  /** Read directly, because a game's thread may override {@code getId}. */
  protected static final long THREAD_ID = UNSAFE.objectFieldOffset(Thread.class, "tid");

  private static final long INSIDE = UNSAFE.objectFieldOffset(WatchedThread.class, "inside");

  private static final AtomicInteger IDS = new AtomicInteger();

  public final int id = IDS.incrementAndGet();

  final String threadName;

  public final long threadId;

  /**
   * The site of the call that is about to be made, from the caller's store to the callee's take.
   */
  @Contended("written")
  public int site;

  /** The pool and site of the innermost pool call in progress, or 0. */
  @Contended("written")
  public long inside;

  protected WatchedThread(Thread thread) {
    super(thread);
    threadId = UNSAFE.getLong(thread, THREAD_ID);
    threadName = thread.getName();
  }

  /** Whether more than one thread has ever come to a pool. */
  public static boolean areSeveral() {
    return IDS.get() > 2; // The first id is that of the fallback, which stands for no thread.
  }

  public static long inside(int pool, int site) {
    return (long) pool << Integer.SIZE | site;
  }

  public static int poolOf(long inside) {
    return (int) (inside >>> Integer.SIZE);
  }

  public static int siteOf(long inside) {
    return (char) inside;
  }

  @ForceInline
  public int takeSite() {
    int taken = site;
    site = 0;
    return taken;
  }

  /** For other threads to read. */
  long insideNow() {
    return UNSAFE.getLongVolatile(this, INSIDE);
  }

  public boolean threadEnded() {
    return !(get() instanceof Thread thread && thread.isAlive());
  }
}
