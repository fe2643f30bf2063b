package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.judge.ReportedPool;
import java.util.List;

/** Says when a report has none of the game's own pools, so that a clean one is not misread. */
final class LibraryPoolsNote {
  private LibraryPoolsNote() {}

  /** The note, or nothing if it does not apply. */
  static List<String> of(List<ReportedPool> pools, SiteRegistry sites) {
    return pools.stream().allMatch(ReportedPool::isDisposable)
            || pools.stream().anyMatch(pool -> isGames(pool, sites))
        ? List.of()
        : List.of(
            "Only libraries' pools were seen. If the game has pools of its own, they were not"
                + " watched: `java -jar lifeguard.jar discover` suggests a pools file for them.");
  }

  /** Whether the game wrote the pool, made it, or keeps objects of its own classes in it. */
  private static boolean isGames(ReportedPool pool, SiteRegistry sites) {
    Site madeAt = pool.creationSite.site;
    boolean jdkType = pool.type.startsWith("java.") || pool.type.startsWith("[");
    return !sites.isLibrary(pool.creationSite.registered.description.poolClass())
        || (madeAt != null && !madeAt.library() && pool.creationSite.madeBy == null)
        || (!jdkType && !sites.isLibrary(pool.type));
  }
}
