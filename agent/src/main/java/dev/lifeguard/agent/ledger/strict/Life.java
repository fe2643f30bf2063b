package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Account;
import org.jspecify.annotations.Nullable;

/**
 * Where one pooled object is on its round. It counts as idle only once the pool's code has
 * returned, so that a reset is no use after release. Changes take the lock; {@link Alarms} only
 * reads.
 */
public final class Life {
  enum Phase {
    IN_USE,
    RELEASING,
    IDLE
  }

  public Account account;
  public int acquiredAt;
  public int releasedAt;

  /** The object's own shadow, from which its parts' are chained. */
  final Shadow shadow;

  volatile Phase phase = Phase.IN_USE;
  @Nullable Fresh fresh;

  /** The thread whose release has not returned yet. Another may have the object by now. */
  @Nullable Scope releaser;

  /** A library released it by itself, and so may still tidy up around it. */
  boolean byLibrary;

  /** The game's last call on the idle object, or with it as an argument. */
  @Nullable Access handedOver;

  /** That call has been reported, so what happens below it is the same fault. */
  boolean told;

  /** The quarantine's clock at the release. */
  long releaseTime;

  /** The figures of the quarantine's ring that handed it out. */
  @Nullable Stock stock;

  private boolean resetting;

  Life(Shadow shadow, Account account) {
    this.shadow = shadow;
    this.account = account;
  }

  synchronized void acquired(Account from, int site) {
    account = from;
    acquiredAt = site;
    if (phase == Phase.IN_USE) {
      return;
    }
    releaser = releaser != null && releaser.isCurrent() ? null : releaser;
    phase = Phase.IN_USE;
    resetting = false;
    Fresh known = fresh();
    for (Shadow each = shadow; each != null; each = each.next) {
      if (each.life == this) {
        each.wake(
            each == shadow || known == null ? known : known.partIn(each.heldIn), releaser != null);
      }
    }
  }

  /** Returns false if it had been released already. */
  synchronized boolean beginRelease(Account to, int site, Scope scope, boolean library) {
    if (phase != Phase.IN_USE) {
      return false;
    }
    account = to;
    releasedAt = site;
    releaseTime = to.acquiresSoFar();
    if (stock != null) {
      stock.released();
    }
    releaser = scope;
    byLibrary = library;
    handedOver = null;
    told = false;
    phase = Phase.RELEASING;
    beginReset();
    return true;
  }

  /** Its user is done with it. An override says so before the release itself begins. */
  synchronized void beginReset() {
    for (Shadow each = shadow; each != null && !resetting; each = each.next) {
      if (each.life == this) {
        each.beginReset();
      }
    }
    resetting = true;
  }

  synchronized void endRelease(Scope scope) {
    Object object = shadow.get();
    if (releaser != scope || object == null) {
      return;
    }
    releaser = null;
    phase = phase == Phase.RELEASING ? Phase.IDLE : phase;
    for (Shadow each = shadow; each != null; each = each.next) {
      if (each.life != this) {
        continue;
      }
      if (phase == Phase.IN_USE) {
        each.stopWatchingWrites();
      } else if (each == shadow || stillOwns(object, each)) {
        each.goIdle();
      } else {
        each.disown();
      }
    }
  }

  @Nullable Fresh fresh() {
    return fresh != null ? fresh : shadow.layout.example;
  }

  /** {@code position.x}; or the part's name or null, if the cell is no field's. */
  @Nullable String pathOf(Shadow of, int cell) {
    Field field = of.layout.fields[cell];
    Field holder = shadow.layout.fields[of.heldIn];
    if (holder == null || field == null) {
      return holder != null ? holder.declared.name() : field == null ? null : field.declared.name();
    }
    return holder.declared.name() + '.' + field.declared.name();
  }

  private boolean stillOwns(Object object, Shadow part) {
    Field holder = shadow.layout.fields[part.heldIn];
    return holder != null && part.refersTo(holder.reference(object));
  }
}
