package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.DontInline;
import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/**
 * What one thread did at one site with one class of a pool's objects. It holds the fast path: an
 * idle object of this pool goes out, or one that is in use comes back. {@link Transitions} has the
 * rest.
 */
final class Tally {
  private static final int MAX_STEP = 4096;

  final Kind kind;
  final Account account;
  final Share share;
  final Book book;
  final char site;

  /** The tally for the next class of object at the same gate. */
  @Nullable Tally next;

  long acquires;
  long releases;
  long discards;

  /** The holders that the fast path expects. */
  private int idle = Entry.NEVER;

  private int inUse = Entry.NEVER;
  private long clocked;
  private long nextAcquireTick;
  private long nextReleaseTick;

  Tally(Lane lane, int site, Account account, Kind kind) {
    this.kind = kind;
    this.account = account;
    this.site = (char) site;
    share = account.usage.shareOf(lane);
    book = account.book(site);
    openFastPath();
  }

  @ForceInline
  void acquire(Object object) {
    Entry entry = kind.find(object);
    if (entry != null && entry.holder == idle) {
      entry.holder = inUse;
      countAcquire(entry, object);
    } else {
      Transitions.acquire(this, object);
    }
  }

  /** Returns false if the pool is known to have turned the object away. */
  @ForceInline
  boolean release(Object object) {
    Entry entry = kind.find(object);
    if (entry != null && entry.holder == inUse && account.clock <= entry.deadline) {
      entry.holder = idle;
      share.returned++;
      countRelease(entry, object);
      return true;
    }
    return Transitions.release(this, object);
  }

  @ForceInline
  void countAcquire(Entry entry, Object object) {
    float now = account.clock;
    entry.acquiredAt = site;
    entry.stamp = now;
    entry.deadline = now + book.longest;
    share.take();
    if (++acquires > nextAcquireTick) {
      acquireTick(object);
    }
  }

  @ForceInline
  void countRelease(Entry entry, Object object) {
    entry.releasedAt = site;
    if (++releases > nextReleaseTick) {
      releaseTick(object);
    }
  }

  void openFastPath() {
    if (!account.pool.needsCare()) {
      inUse = account.id;
      idle = -account.id;
    }
  }

  /** The work that need not be done each time. It thins out as the count grows. */
  @DontInline
  private void acquireTick(Object object) {
    if (Float.isNaN(book.since)) {
      book.since = account.clock;
    }
    account.advance(acquires - clocked);
    clocked = acquires;
    nextAcquireTick = acquires + step(acquires);
    Ledger.observer.acquired(account, site, object);
  }

  @DontInline
  private void releaseTick(Object object) {
    if (!share.listed) {
      share.usage.settle(share);
    }
    nextReleaseTick = releases + step(releases);
    Ledger.observer.released(account, site, object);
  }

  private long step(long count) {
    return Ledger.observesAll || !share.listed ? 0 : Math.min(MAX_STEP, count >> 7);
  }
}
