package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.Trait;
import java.util.Collection;

/**
 * Finds the outermost owner of a lost disposable, such as the stage whose batch made a mesh. One
 * disposable that only refers to another does not own it.
 */
final class DisposableOwners {
  private DisposableOwners() {}

  /** The line whose finding covers this line's lost objects, which may be the line itself. */
  static AcquireLine outermost(AcquireLine part, Collection<AcquireLine> lines) {
    AcquireLine outermost = part;
    // An owner makes its parts while it is being made, so the game's line is the same for all.
    for (AcquireLine other : lines) {
      if (other.siteId == part.siteId && isOutside(other, outermost)) {
        outermost = other;
      }
    }
    for (AcquireLine other : lines) {
      if (other.pool.has(Trait.DISPOSES_CONTENTS)
          && (part.owners.contains(other) || outermost.owners.contains(other))
          && isOutside(other, outermost)) {
        outermost = other;
      }
    }
    return outermost;
  }

  /**
   * Whether only a library could have disposed this part. That is so for its temporaries, and if
   * another class of part from the same call is always disposed, since the game then disposes their
   * owner.
   */
  static boolean isForgottenByLibrary(AcquireLine part, Collection<AcquireLine> lines) {
    if (part.pool.disposables.areTemporaries(part.siteId)) {
      return true;
    }
    if (!part.pool.isDisposable() || part.site == null || !part.site.walked()) {
      return false;
    }
    for (AcquireLine other : lines) {
      if (other.siteId == part.siteId
          && other.pool.isDisposable()
          && other != part
          && isRarelyMissing(other, part)
          && other.pool.disposables.disposalSiteOf(other.siteId) != SiteRegistry.UNKNOWN) {
        return true;
      }
    }
    return false;
  }

  /** A search misses what only a running method holds, so one missing object says nothing. */
  private static boolean isRarelyMissing(AcquireLine other, AcquireLine part) {
    double missingShare = (double) other.missing / Math.max(1, other.acquires());
    double lostShare = (double) (part.lost + part.piledUp) / Math.max(1, part.acquires());
    return missingShare < lostShare / 2;
  }

  private static boolean isOutside(AcquireLine other, AcquireLine line) {
    return other.pool.isDisposable() && other.lost + other.piledUp > 0 && rank(other) > rank(line);
  }

  /** Descriptions list parts before their owners. */
  private static int rank(AcquireLine line) {
    return line.pool.creationSite.registered.type.id;
  }
}
