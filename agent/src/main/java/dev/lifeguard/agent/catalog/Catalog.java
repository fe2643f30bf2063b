package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.describe.Libraries;
import dev.lifeguard.agent.describe.Library;
import java.util.List;

/**
 * What the weaver registers and the judge looks up. Its ids are compiled into the game's classes,
 * so there is one for the JVM, however often the agent is attached.
 */
public record Catalog(
    PoolCatalog pools, SiteRegistry sites, CoverageNotes notes, CoverageNotes suggested) {
  public static Catalog withBuiltInLibraries() {
    PoolCatalog pools = new PoolCatalog();
    CoverageNotes notes = new CoverageNotes();
    for (Library library : Libraries.all()) {
      pools.add(library, library.pools());
    }
    CodeOwnership ownership = new CodeOwnership(LaunchClassPath.ofThisJvm());
    return new Catalog(pools, new SiteRegistry(ownership, notes), notes, new CoverageNotes());
  }

  /** Adds a note on a class that may be a pool and is not watched. */
  public void suggest(String note) {
    suggested.add(note);
    notes.add(note);
  }

  /** Those notes alone. They matter most when no pool was seen. */
  public List<String> suggestions() {
    return suggested.all();
  }

  /** The notes that can only be written once the run has ended. */
  public List<String> closingNotes() {
    List<String> closing = pools.unmatched();
    closing.addAll(sites.ownership.notes());
    return closing;
  }
}
