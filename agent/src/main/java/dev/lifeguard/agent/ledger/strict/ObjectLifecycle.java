package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.counters.PoolCounters;
import org.jspecify.annotations.Nullable;

/**
 * Tracks whether one pooled object is in use, being released or idle. It counts as idle only once
 * the pool's code has returned, so that a reset is no use after release. Changes take the lock;
 * {@link AccessChecker} only reads.
 */
public final class ObjectLifecycle {
  enum Phase {
    IN_USE,
    RELEASING,
    IDLE
  }

  public PoolCounters poolCounters;
  public int acquiredAt;
  public int releasedAt;

  /** The last call on or with the idle object by a method that did not get it as a parameter. */
  public @Nullable ProbeSite callByHolder;

  /** The object's own shadow, from which its parts' are chained. */
  final Shadow shadow;

  volatile Phase phase = Phase.IN_USE;
  @Nullable InitialValues initialValues;

  /** The thread whose release has not returned yet. Another may have the object by now. */
  @Nullable PoolCallDepth releaser;

  /** A library released it by itself, and so may still update it. */
  boolean byLibrary;

  /** One of its own methods released it, and may still be running. */
  boolean releasedItself;

  /** The game's last call on the idle object, or with it as an argument. */
  @Nullable ProbeSite idleCall;

  /** That call has been reported, so what happens below it is the same fault. */
  boolean reported;

  /** The quarantine's clock at the release. */
  long releaseTime;

  /** The counters of the quarantine queue that handed it out. */
  @Nullable QuarantineCounts quarantineCounts;

  private boolean resetting;

  ObjectLifecycle(Shadow shadow, PoolCounters poolCounters) {
    this.shadow = shadow;
    this.poolCounters = poolCounters;
  }

  synchronized void acquired(PoolCounters from, int site) {
    poolCounters = from;
    acquiredAt = site;
    shadow.cells[ShadowEncoding.LAST_USE] = 0;
    if (phase == Phase.IN_USE) {
      return;
    }
    releaser = releaser != null && releaser.isCurrent() ? null : releaser;
    phase = Phase.IN_USE;
    resetting = false;
    InitialValues known = initialValues();
    for (Shadow each = shadow; each != null; each = each.next) {
      if (each.lifecycle == this) {
        each.markInUse(
            each == shadow || known == null ? known : known.partIn(each.heldIn), releaser != null);
      }
    }
  }

  /** Returns false if it had been released already. */
  synchronized boolean beginRelease(
      PoolCounters to, int site, PoolCallDepth callDepth, boolean library) {
    if (phase != Phase.IN_USE) {
      return false;
    }
    poolCounters = to;
    releasedAt = site;
    releaseTime = to.acquiresSoFar();
    if (quarantineCounts != null) {
      quarantineCounts.released();
    }
    releaser = callDepth;
    byLibrary = library;
    idleCall = null;
    callByHolder = null;
    reported = false;
    phase = Phase.RELEASING;
    beginReset();
    return true;
  }

  /** Its user is done with it. An override says so before the release itself begins. */
  synchronized void beginReset() {
    for (Shadow each = shadow; each != null && !resetting; each = each.next) {
      if (each.lifecycle == this) {
        each.beginReset();
      }
    }
    resetting = true;
  }

  synchronized void endRelease(PoolCallDepth callDepth) {
    Object object = shadow.get();
    if (releaser != callDepth || object == null) {
      return;
    }
    releaser = null;
    phase = phase == Phase.RELEASING ? Phase.IDLE : phase;
    for (Shadow each = shadow; each != null; each = each.next) {
      if (each.lifecycle != this) {
        continue;
      }
      if (phase == Phase.IN_USE) {
        each.stopWatchingWrites();
      } else if (each == shadow || stillOwns(object, each)) {
        each.markIdle();
      } else {
        each.detachFromOwner();
      }
    }
  }

  /** Whether this is the name of the object's class or of one of its superclasses. */
  public boolean isOwnClass(String className) {
    return shadow.layout.lineage.contains(className);
  }

  @Nullable InitialValues initialValues() {
    return initialValues != null ? initialValues : shadow.layout.example;
  }

  /** {@code position.x}; or the part's name or null, if the cell is no field's. */
  @Nullable String pathOf(Shadow of, int cell) {
    FieldReader field = of.layout.fields[cell];
    FieldReader holder = shadow.layout.fields[of.heldIn];
    if (holder == null || field == null) {
      return holder != null ? holder.declared.name() : field == null ? null : field.declared.name();
    }
    return holder.declared.name() + '.' + field.declared.name();
  }

  private boolean stillOwns(Object object, Shadow part) {
    FieldReader holder = shadow.layout.fields[part.heldIn];
    return holder != null && part.refersTo(holder.reference(object));
  }
}
