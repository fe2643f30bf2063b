package dev.lifeguard.agent.ledger;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of an object that is more than simply idle or in use: it has two owners, lies in a pool
 * twice, or belongs to one pool that is built on another. Following it this closely lets one cause
 * give one finding. A tangled object is never called a leak.
 */
final class MultiOwnerState {
  /** Guards every tangle. */
  static final Object LOCK = new Object();

  /** Further owners and idle copies are only counted, so that memory stays bounded. */
  private static final int MAX_LISTED = 1024;

  private static final IdentityHashMap<ObjectState, MultiOwnerState> ALL = new IdentityHashMap<>();

  record Lease(PoolCounters poolCounters, int site) {}

  /** The acquires that have not been matched by a release, oldest first. */
  final List<Lease> leases = new ArrayList<>(2);

  /** The pools that hold it idle, once for each time that they do. */
  final List<PoolCounters> copies = new ArrayList<>(2);

  /** How many copies and leases came when their list was full. */
  private long unlistedCopies;

  private long unlistedLeases;

  /** A finding already explains why it has not come back. */
  boolean alreadyReported;

  /** Its pool took it from an owner, who may still release it. */
  boolean reclaimed;

  /** A stack overflow interrupted its release, so its pool may have it although it has a lease. */
  boolean mayBeIdle;

  static MultiOwnerState of(ObjectState state) {
    MultiOwnerState multiOwner = ALL.get(state);
    if (multiOwner == null) {
      multiOwner = new MultiOwnerState();
      PoolCounters poolCounters = PoolCountersRegistry.find(Math.abs(state.holder));
      if (poolCounters != null && state.inUse()) {
        multiOwner.leases.add(new Lease(poolCounters, state.acquiredAt));
      } else if (poolCounters != null) {
        multiOwner.copies.add(poolCounters);
      }
      ALL.put(state, multiOwner);
      state.holder = ObjectState.MULTI_OWNER;
    }
    return multiOwner;
  }

  /** Gives the state back to the entry if it has become simple again. */
  void collapseIfSimple(ObjectState state) {
    if (leases.size() + copies.size() == 1 && !alreadyReported && !reclaimed && !mayBeIdle) {
      ALL.remove(state);
      state.holder = leases.isEmpty() ? -copies.get(0).id : leases.get(0).poolCounters().id;
      state.acquiredAt = leases.isEmpty() ? state.acquiredAt : (char) leases.get(0).site();
    }
  }

  void addCopy(PoolCounters poolCounters) {
    if (copies.size() < MAX_LISTED) {
      copies.add(poolCounters);
    } else {
      unlistedCopies++;
    }
  }

  /** Returns whether that pool held it idle. */
  boolean takeCopy(PoolCounters poolCounters) {
    if (unlistedCopies > 0 && copies.contains(poolCounters)) {
      unlistedCopies--;
      return true;
    }
    return copies.remove(poolCounters);
  }

  void addLease(Lease lease) {
    if (leases.size() < MAX_LISTED) {
      leases.add(lease);
    } else {
      unlistedLeases++;
    }
  }

  @Nullable Lease leaseIn(PoolCounters poolCounters) {
    for (Lease lease : leases) {
      if (lease.poolCounters() == poolCounters) {
        return lease;
      }
    }
    return null;
  }

  /** Whether the pool with this id, if it is not that of {@code asking}, holds it twice. */
  boolean doubledIn(int pool, PoolCounters asking) {
    int held = 0;
    for (PoolCounters poolCounters : copies) {
      held += poolCounters.pool.id == pool && poolCounters.pool != asking.pool ? 1 : 0;
    }
    return held > 1;
  }

  /** The account that had a tangled object last, or null. */
  static @Nullable PoolCounters lastOwner(ObjectState state) {
    synchronized (LOCK) {
      MultiOwnerState multiOwner = ALL.get(state);
      if (multiOwner != null && !multiOwner.leases.isEmpty()) {
        return multiOwner.leases.get(multiOwner.leases.size() - 1).poolCounters();
      }
      return multiOwner == null || multiOwner.copies.isEmpty() ? null : multiOwner.copies.get(0);
    }
  }

  /** Ends a lease. Records compare by value, which would cost start-up time on first use. */
  @SuppressWarnings("ReferenceEquality")
  void end(Lease ended) {
    for (int i = 0; i < leases.size(); i++) {
      if (leases.get(i) == ended) {
        if (unlistedLeases > 0) {
          unlistedLeases--;
        } else {
          leases.remove(i);
        }
        mayBeIdle = false;
        ended.poolCounters().inUseCounter.returnedElsewhere();
        return;
      }
    }
  }

  static void forget(ObjectState state) {
    synchronized (LOCK) {
      ALL.remove(state);
    }
  }

  static List<Lease> allLeases() {
    synchronized (LOCK) {
      List<Lease> leases = new ArrayList<>();
      for (MultiOwnerState multiOwner : ALL.values()) {
        leases.addAll(multiOwner.leases);
      }
      return leases;
    }
  }

  static void forgetAll() {
    synchronized (LOCK) {
      ALL.clear();
    }
  }
}
