package dev.lifeguard.agent.ledger;

import java.lang.ref.WeakReference;
import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What one thread did at one site with one pool, to which it refers, and one class of object. Woven
 * code holds it for the length of a call.
 *
 * <p>It has the fast path: an idle object of this pool goes out, or one that is in use comes back.
 * What that needs is copied into this one object, since each hop costs a load. {@link Transitions}
 * has the rest.
 */
public final class Tally extends WeakReference<Object> {
  /** Equal to no caller. */
  static final long CLOSED = -1;

  private static final int MAX_STEP = 4096;

  /** The site, and above it the woven id of the pool's type. */
  final int key;

  /** The {@link #caller} who may use it unchecked. Another thread that takes its turn closes it. */
  long openTo = CLOSED;

  final Lane lane;
  final WatchedPool pool;

  /** What {@link Lane#inside} is during a call. */
  final long inside;

  /** Until its first object comes, it has no kind, and no account, share or book. */
  Kind kind = Kind.NONE;

  @SuppressWarnings("NullAway.Init")
  Account account;

  @SuppressWarnings("NullAway.Init")
  Share share;

  @SuppressWarnings("NullAway.Init")
  Book book;

  long acquires;
  long releases;
  long discards;

  /** The tally for the next class of object. */
  private @Nullable Tally next;

  /** The holders for which an acquire, and a release, may take the fast path. */
  private int idle = Entry.NEVER;

  private int inUse = Entry.NEVER;

  /** The class, if it can never be unloaded. It is then quicker to compare than the kind. */
  private @Nullable Class<?> type;

  private long entryField;

  /** The book's {@code longest}, a little behind. */
  private float longest;

  private final boolean infersDiscards;
  private long clocked;
  private long nextAcquireTick;

  Tally(Lane lane, int key, WatchedPool pool) {
    super(pool.get());
    this.lane = lane;
    this.key = key;
    this.pool = pool;
    inside = Lane.inside(pool.id, site());
    infersDiscards = pool.infersDiscards;
  }

  static int key(int type, int site) {
    return type << Character.SIZE | site;
  }

  @ForceInline
  static long caller(Lane lane, int key) {
    return lane.threadId << Integer.SIZE | key;
  }

  void open() {
    openTo = caller(lane, key);
  }

  @ForceInline
  char site() {
    return (char) key;
  }

  /** The tally for this object's class, or null if its pool is past the limit. */
  @ForceInline
  @Nullable Tally of(Object object) {
    return isOwn(object) ? this : other(object);
  }

  /** Whether the object is known at a glance to be one that this tally's pool has handed out. */
  @ForceInline
  boolean hasInUse(Object object) {
    Entry entry = isOwn(object) ? Kind.find(object, entryField) : null;
    return entry != null && entry.holder == account.id;
  }

  @ForceInline
  private boolean isOwn(Object object) {
    Class<?> actual = object.getClass();
    return actual == type || kind.refersTo(actual);
  }

  @ForceInline
  void acquire(Object object) {
    Tally tally = of(object);
    if (tally != null) {
      tally.acquireOwn(object);
    }
  }

  /** {@code subject} is the pool, which is asked whether it is full. */
  @ForceInline
  void release(@Nullable Object subject, Object object) {
    Tally tally = of(object);
    if (tally != null && tally.releaseOwn(object) && infersDiscards && room(subject) <= 0) {
      tally.discards++;
    }
  }

  /** How many more idle objects the pool will keep. */
  @ForceInline
  long room(@Nullable Object subject) {
    int held = subject == null ? Gauge.UNKNOWN : pool.gauge.idle(subject);
    return subject == null || held == Gauge.UNKNOWN
        ? Long.MAX_VALUE
        : (long) pool.gauge.max(subject) - held;
  }

  @ForceInline
  private void acquireOwn(Object object) {
    Entry entry = Kind.find(object, entryField);
    if (entry != null && entry.holder == idle) {
      entry.holder = -idle;
      countAcquire(entry, object);
    } else {
      Transitions.acquire(this, object);
    }
  }

  /** For an object of this tally's class. Returns false if the pool is known to turn it away. */
  @ForceInline
  boolean releaseOwn(Object object) {
    Entry entry = Kind.find(object, entryField);
    if (entry != null && entry.holder == inUse && account.clock <= entry.deadline) {
      entry.holder = -inUse;
      entry.releasedAt = site();
      share.returned++;
      releases++;
      return true;
    }
    return Transitions.release(this, object);
  }

  @ForceInline
  void countAcquire(Entry entry, Object object) {
    float now = account.clock;
    entry.acquiredAt = site();
    entry.stamp = now;
    entry.deadline = now + longest;
    share.take();
    if (++acquires > nextAcquireTick) {
      acquireTick(entry, object);
    }
  }

  /** Counts a release that took the slow path. */
  void countRelease(Entry entry, Object object) {
    entry.releasedAt = site();
    releases++;
    if (!share.listed) {
      share.usage.settle(share);
    }
    Ledger.observer.released(account, site(), object);
  }

  void openFastAcquires() {
    idle = pool.needsCare() ? Entry.NEVER : -account.id;
  }

  void openFastReleases() {
    inUse = pool.needsCare() || everyTime() ? Entry.NEVER : account.id;
  }

  @DontInline
  private @Nullable Tally other(Object object) {
    Class<?> actual = object.getClass();
    Tally last = this;
    for (Tally tally = next; tally != null; tally = tally.next) {
      if (tally.kind.refersTo(actual)) {
        return tally;
      }
      last = tally;
    }
    Kind found = Kind.of(object);
    Account opened = pool.account(found);
    if (opened == null) {
      return null;
    }
    Tally tally = this;
    if (kind != Kind.NONE) {
      tally = new Tally(lane, key, pool);
      last.next = tally;
    }
    tally.account = opened;
    tally.share = opened.usage.shareOf(lane);
    tally.book = opened.book(site());
    tally.kind = found;
    tally.type = found.isPermanent() ? actual : null;
    tally.entryField = found.entryField;
    opened.enrol(tally, object);
    return tally;
  }

  /** The work that need not be done each time. It thins out as the count grows. */
  @DontInline
  private void acquireTick(Entry entry, Object object) {
    if (Float.isNaN(book.since)) {
      book.since = account.clock;
    }
    account.advance(acquires - clocked);
    if (acquires - clocked >= MAX_STEP) {
      lane.isBusy();
    }
    clocked = acquires;
    longest = book.longest;
    nextAcquireTick = acquires + (everyTime() ? 0 : Math.min(MAX_STEP, acquires >> 7));
    if (Ledger.observer.acquired(account, site(), object) && !everyTime()) {
      entry.deadline = Float.NaN; // Its release takes the slow path, and so is in the sample too.
    }
  }

  private boolean everyTime() {
    return Ledger.observesAll || !share.listed;
  }
}
