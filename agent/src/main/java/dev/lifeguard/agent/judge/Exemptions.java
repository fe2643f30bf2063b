package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.ledger.WatchedPool;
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
    return !pool.raced
        && !pool.unreadable
        && !pool.missedRelease
        && catalog.get(pool.type).withheld.isEmpty();
  }

  /** Adds a note if the pool is not judged. Each scan calls it, since a reason can arise late. */
  void noteIfExempt(WatchedPool pool, ReportedPool reported) {
    String reason = reason(pool);
    if (reason != null) {
      String sentence = reason.endsWith(".") ? reason : reason + '.';
      notes.add(reported.name + " was counted, but not checked for leaks or misuse: " + sentence);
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
    } else if (!registered.withheld.isEmpty()) {
      return registered.withheld;
    }
    return pool.raced ? "two threads were inside it at once, which may have corrupted it" : null;
  }
}
