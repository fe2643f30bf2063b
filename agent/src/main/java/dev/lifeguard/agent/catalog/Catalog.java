package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.describe.Libraries;
import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.SkippedPackages;
import java.util.ArrayList;
import java.util.List;

/**
 * What the weaver registers and the judge looks up. Its ids are compiled into the game's classes,
 * so there is one for the JVM, however often the agent is attached.
 */
public record Catalog(PoolCatalog pools, SiteRegistry sites, CoverageNotes notes) {
  public static Catalog withBuiltInLibraries() {
    PoolCatalog pools = new PoolCatalog();
    CoverageNotes notes = new CoverageNotes();
    List<String> packages = new ArrayList<>(SkippedPackages.PACKAGES);
    for (Library library : Libraries.all()) {
      packages.addAll(library.packages());
      pools.add(library, library.pools());
    }
    return new Catalog(pools, new SiteRegistry(packages, notes), notes);
  }
}
