package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.base.HeapBudget;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.text.Text;
import org.jspecify.annotations.Nullable;

/** Decides which pools are only counted and get no findings, and adds the note that says why. */
public final class Exemptions {
  private final PoolCatalog catalog;
  private final CoverageNotes notes;

  Exemptions(PoolCatalog catalog, CoverageNotes notes) {
    this.catalog = catalog;
    this.notes = notes;
  }

  /** Whether the pool is checked for leaks and misuse. */
  public boolean isJudged(WatchedPool pool) {
    return !pool.isGroup && isCheckedForMisuse(pool);
  }

  /**
   * A group remembers its newest objects, which shows misuse if all its members surely are pools.
   */
  public boolean isCheckedForMisuse(WatchedPool pool) {
    return !(pool.isGroup && (pool.type.discovered || pool.type.releasesAll))
        && !pool.raced
        && !pool.unreadable
        && !pool.missedRelease
        && !pool.hasCountedObjects
        && !catalog.get(pool.type).lacksAcquire()
        && catalog.get(pool.type).withheld.isEmpty();
  }

  /** Whether discovery knows it by its shape alone, so that not even its threads are judged. */
  public boolean mayBeNoPool(WatchedPool pool) {
    return catalog.get(pool.type).description.has(Trait.SHAPE_ONLY);
  }

  /** Adds a note if the pool is not judged. Each scan calls it, since a reason can arise late. */
  public void noteIfExempt(PoolCounters poolCounters, ReportedPool reported) {
    WatchedPool pool = poolCounters.pool;
    String reason = reason(pool);
    if (pool.isGroup) {
      notes.add(
          "The game makes "
              + reported.name()
              + " in great numbers. All of these pools were counted, but only a sample was checked for "
              + (isCheckedForMisuse(pool) ? "leaks and threads." : "faults.")
              + (pool.type.releasesAll
                  ? " For the others, a release of all objects is counted only as each object is reused."
                  : ""));
    } else if (poolCounters.forgotObjects) {
      notes.add(
          "The limit of "
              + Text.count(HeapBudget.OBJECTS, "tracked object")
              + " for this heap was reached. Later objects of "
              + reported.name()
              + " were counted, but not checked for leaks. A larger -Xmx raises the limit.");
    } else if (poolCounters.forgotIdleObjects) {
      notes.add(
          reported.name()
              + " has had so many objects that a second release is seen only if it comes within a few thousand new objects of the first.");
    }
    if (pool.hasCountedObjects) {
      notes.add(
          reported.name()
              + " has objects with a reference count. They are counted and checked by that instead, so this pool's own figures leave them out.");
    } else if (reason != null) {
      String sentence = reason.endsWith(".") ? reason : reason + '.';
      notes.add(reported.name() + " was counted, but not checked for leaks or misuse: " + sentence);
    }
  }

  private @Nullable String reason(WatchedPool pool) {
    PoolCatalog.RegisteredPool registered = catalog.get(pool.type);
    if (pool.unreadable) {
      return "it takes objects back in a container that cannot be read safely";
    } else if (pool.missedRelease) {
      return "it handed out an object whose release was not seen. If "
          + registered.undescribedRelease
          + " takes objects back, add it to the pools file";
    } else if (registered.lacksAcquire()) {
      return "no method matches its acquire in the pools file";
    } else if (!registered.withheld.isEmpty()) {
      return registered.withheld;
    }
    return pool.raced ? "two threads were inside it at once, which may have corrupted it" : null;
  }
}
