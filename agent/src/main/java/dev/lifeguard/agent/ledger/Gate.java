package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** One thread's way into one pool from one site. Woven code holds it for the length of a call. */
public final class Gate {
  /** The site, and above it the woven id of the pool's type. */
  final int key;

  final Lane lane;
  final WatchedPool pool;

  /** What {@link Lane#inside} is during a call. */
  final long inside;

  /** What {@link WatchedPool#user} is while no other thread has come between. */
  int user;

  private @Nullable Tally first;

  Gate(Lane lane, int key, WatchedPool pool) {
    this.key = key;
    this.lane = lane;
    this.pool = pool;
    inside = Lane.inside(pool.id, site());
  }

  static int key(int type, int site) {
    return type << Character.SIZE | site;
  }

  int site() {
    return (char) key;
  }

  /** The tally for this object's class, or null if its pool is past the limit. */
  @ForceInline
  @Nullable Tally tally(Object object) {
    Class<?> type = object.getClass();
    Tally tally = first;
    return tally != null && tally.kind.refersTo(type) ? tally : otherTally(object);
  }

  @ForceInline
  void acquire(Object object) {
    Tally tally = tally(object);
    if (tally != null) {
      tally.acquire(object);
    }
  }

  /** Counts a release. {@code subject} is the pool, which is asked whether it is full. */
  @ForceInline
  void release(@Nullable Object subject, Object object) {
    Tally tally = tally(object);
    if (tally != null && tally.release(object) && pool.infersDiscards && room(subject) <= 0) {
      tally.discards++;
    }
  }

  /** How many more idle objects the pool will keep. */
  @ForceInline
  long room(@Nullable Object subject) {
    int idle = subject == null ? Gauge.UNKNOWN : pool.gauge.idle(subject);
    return subject == null || idle == Gauge.UNKNOWN
        ? Long.MAX_VALUE
        : (long) pool.gauge.max(subject) - idle;
  }

  @DontInline
  private @Nullable Tally otherTally(Object object) {
    Class<?> type = object.getClass();
    Tally last = null;
    for (Tally tally = first; tally != null; tally = tally.next) {
      if (tally.kind.refersTo(type)) {
        return tally;
      }
      last = tally;
    }
    Kind kind = Kind.of(object);
    Account account = pool.account(kind);
    if (account == null) {
      return null;
    }
    Tally tally = new Tally(lane, site(), account, kind);
    if (last == null) {
      first = tally;
    } else {
      last.next = tally;
    }
    account.enrol(tally, object);
    return tally;
  }
}
