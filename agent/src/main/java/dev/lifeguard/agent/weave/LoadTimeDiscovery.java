package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CodeOwnership;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.describe.file.PoolsFileWriter;
import dev.lifeguard.agent.discover.DescriptionSimplifier;
import dev.lifeguard.agent.discover.Discovery;
import dev.lifeguard.agent.discover.OutsideAccessCheck;
import dev.lifeguard.agent.discover.PossiblePoolFinder;
import dev.lifeguard.agent.discover.PossiblePoolFinder.PossiblePool;
import dev.lifeguard.agent.discover.UndescribedReleaseFinder;
import dev.lifeguard.agent.discover.WrapperFinder;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.List;
import org.objectweb.asm.ClassReader;

/** Runs discovery on the game's classes, and enters what it finds in the catalog. */
final class LoadTimeDiscovery {
  private final Catalog catalog;
  private final PoolCatalog pools;
  private final CodeOwnership ownership;
  private final LibraryWrappers libraryWrappers;

  LoadTimeDiscovery(Catalog catalog) {
    this.catalog = catalog;
    pools = catalog.pools();
    ownership = catalog.sites().ownership;
    libraryWrappers = new LibraryWrappers(pools);
  }

  /** For each class file when it is first read, which may be before the class loads. */
  void findPools(ClassReader reader, ClassFiles files) {
    String name = reader.getClassName();
    if (!ownership.isSearched(name.replace('/', '.'))) {
      return;
    }
    // A nested class may have a release of its outer class's pool, and yet load first.
    int nested = name.indexOf('$');
    if (nested > 0) {
      files.supertypesOf(name.substring(0, nested));
    }
    List<PoolDescription> found = Discovery.recognise(reader, files);
    if (!found.isEmpty()) {
      add(found, files);
    } else if (WrapperFinder.mayBeWrapper(reader)) {
      addFacades(new WrapperFinder(reader, files), files);
    } else if (ownership.isLibrary(name.replace('/', '.'))) {
      libraryWrappers.addFrom(reader, files);
    }
  }

  /** For each class that loads, after the pools that it calls have been read ahead. */
  void checkAgainstKnownPools(String name, ClassReader reader, ClassFiles files) {
    for (RegisteredPool pool : pools.withOpenFields()) {
      String reason =
          pool.withheld.isEmpty() ? OutsideAccessCheck.of(reader, pool.description, files) : null;
      if (reason != null) {
        pool.withheld = reason;
      }
    }
    for (RegisteredPool pool : pools.poolsOfClass(name)) {
      if (pool.isFromPoolsFile()) {
        pool.undescribedRelease = UndescribedReleaseFinder.find(reader, pool.description, files);
        pool.type.hasUndescribedRelease = pool.undescribedRelease != null;
      }
    }
  }

  /** For each class that the game has really loaded, also in a package that discovery skips. */
  void suggest(String name, ClassReader reader, ClassFiles files) {
    String className = name.replace('/', '.');
    if (ownership.isSupportedLibrary(className)
        || !Discovery.hasNamesOfAPool(reader, ownership.isSearched(className))) {
      return;
    }
    for (String type : files.lineage(name)) {
      if (pools.isOwner(type)) {
        return;
      }
    }
    for (PossiblePool possible : possiblePools(reader, files)) {
      catalog.suggest(
          className
              + " may be a pool, and was not watched. "
              + possible.reason()
              + " To watch it, "
              + howToDescribe(possible.pool(), possible.pool().withheld() != null, files));
    }
  }

  private static List<PossiblePool> possiblePools(ClassReader reader, ClassFiles files) {
    try {
      return PossiblePoolFinder.about(reader, files);
    } catch (RuntimeException oddBytecode) {
      // A suggestion is not worth leaving the class unwoven for.
      return List.of();
    }
  }

  private void add(List<PoolDescription> found, ClassFiles files) {
    if (!pools.add(PoolCatalog.DISCOVERED, found)) {
      catalog
          .notes()
          .addBlockingCheck(
              "The limit of "
                  + PoolType.LIMIT
                  + " pool classes was reached; later ones were not watched.");
    }
    for (RegisteredPool pool : pools.poolsOfClass(PoolCatalog.internal(found.get(0).poolClass()))) {
      if (pool.description.has(Trait.SHAPE_ONLY) && pool.withheld.equals(Discovery.SHAPE_ONLY)) {
        pool.withheld =
            Discovery.SHAPE_ONLY
                + ". If it is a pool, "
                + howToDescribe(pool.description, false, files)
                + " That turns the checks on";
      }
    }
  }

  private void addFacades(WrapperFinder wrapper, ClassFiles files) {
    for (String created : wrapper.typesCreatedStatically()) {
      for (String type : files.lineage(created)) {
        for (RegisteredPool pool : pools.poolsOfClass(type)) {
          if (pool.description.has(Trait.NEVER_CREATES)) {
            pools.addFacades(pool, wrapper.facadesOf(pool.description));
          }
        }
      }
    }
  }

  private static String howToDescribe(PoolDescription pool, boolean countsOnly, ClassFiles files) {
    PoolDescription simple = new DescriptionSimplifier(files).of(pool, countsOnly ? "" : null);
    return "give the option pools a file with the line `"
        + PoolsFileWriter.asOneLine(simple)
        + "`.";
  }
}
