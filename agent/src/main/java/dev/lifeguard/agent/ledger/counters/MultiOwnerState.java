package dev.lifeguard.agent.ledger.counters;

import static dev.lifeguard.agent.ledger.counters.PoolCountersRegistry.REGISTRY;

import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of an object that is more than simply idle or in use: it has two owners, or lies in a
 * pool twice. Following it this closely lets one cause give one finding. Such an object is never
 * called a leak.
 */
public final class MultiOwnerState {
  /** Guards every instance, and the map of them. */
  public static final Object LOCK = new Object();

  /** Further owners and idle copies are only counted, so that memory stays bounded. */
  private static final int MAX_LISTED = 1024;

  private static final IdentityHashMap<ObjectState, MultiOwnerState> ALL = new IdentityHashMap<>();

  /** One acquire that no release has matched yet. */
  public record Lease(PoolCounters poolCounters, int site) {}

  /** The acquires that have not been matched by a release, oldest first. */
  public final List<Lease> leases = new ArrayList<>(2);

  /** The pools that hold it idle, once for each time that they do. */
  public final List<PoolCounters> copies = new ArrayList<>(2);

  /** How many copies and leases came when their list was full. */
  private long unlistedCopies;

  private long unlistedLeases;

  /** A finding already explains why it has not come back. */
  public boolean alreadyReported;

  /** Its pool took it from an owner, who may still release it. */
  public boolean reclaimed;

  /** A stack overflow interrupted its release, so its pool may have it although it has a lease. */
  public boolean mayBeIdle;

  public static MultiOwnerState of(ObjectState state) {
    MultiOwnerState multiOwner = ALL.get(state);
    if (multiOwner == null) {
      multiOwner = new MultiOwnerState();
      PoolCounters poolCounters = REGISTRY.find(Math.abs(state.holder));
      PoolCounters lender = poolCounters == null ? null : poolCounters.lender;
      if (lender != null) {
        multiOwner.leases.add(new Lease(lender, state.acquiredAt));
      }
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

  /** Goes back to a plain {@link ObjectState} once the object has one lease or one idle copy. */
  public void collapseIfSimple(ObjectState state) {
    if (leases.size() + copies.size() == 1 && !alreadyReported && !reclaimed && !mayBeIdle) {
      ALL.remove(state);
      state.holder = leases.isEmpty() ? -copies.get(0).id : leases.get(0).poolCounters().id;
      state.acquiredAt = leases.isEmpty() ? state.acquiredAt : (char) leases.get(0).site();
    }
  }

  public void addCopy(PoolCounters poolCounters) {
    if (copies.size() < MAX_LISTED) {
      copies.add(poolCounters);
    } else {
      unlistedCopies++;
    }
  }

  /** Returns whether that pool held it idle. */
  public boolean takeCopy(PoolCounters poolCounters) {
    if (unlistedCopies > 0 && copies.contains(poolCounters)) {
      unlistedCopies--;
      return true;
    }
    return copies.remove(poolCounters);
  }

  public void addLease(Lease lease) {
    if (leases.size() < MAX_LISTED) {
      leases.add(lease);
    } else {
      unlistedLeases++;
    }
  }

  public @Nullable Lease leaseIn(PoolCounters poolCounters) {
    for (Lease lease : leases) {
      if (lease.poolCounters() == poolCounters) {
        return lease;
      }
    }
    return null;
  }

  /** Whether it is in use from a pool that is built on this one, whose lines say more. */
  public boolean isLentBy(PoolCounters lender) {
    for (Lease lease : leases) {
      if (lease.poolCounters().isBuiltOn(lender)) {
        return true;
      }
    }
    return false;
  }

  /** Whether that pool holds it idle, and has it from every pool in which it is in use. */
  public boolean isIdleButBorrowedIn(PoolCounters borrower) {
    for (Lease lease : leases) {
      if (!borrower.isBuiltOn(lease.poolCounters())) {
        return false;
      }
    }
    return copies.contains(borrower);
  }

  /** Whether the pool with this id, if it is not that of {@code asking}, holds it twice. */
  public boolean doubledIn(int pool, PoolCounters asking) {
    int held = 0;
    for (PoolCounters poolCounters : copies) {
      held += poolCounters.pool.id == pool && poolCounters.pool != asking.pool ? 1 : 0;
    }
    return held > 1;
  }

  /** The pool that had such an object last, or null. */
  public static @Nullable PoolCounters lastOwner(ObjectState state) {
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
  public void end(Lease ended) {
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

  public static List<Lease> allLeases() {
    synchronized (LOCK) {
      List<Lease> leases = new ArrayList<>();
      for (MultiOwnerState multiOwner : ALL.values()) {
        leases.addAll(multiOwner.leases);
      }
      return leases;
    }
  }

  public static void forgetAll() {
    synchronized (LOCK) {
      ALL.clear();
    }
  }
}
