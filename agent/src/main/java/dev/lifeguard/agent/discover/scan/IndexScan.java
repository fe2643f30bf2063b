package dev.lifeguard.agent.discover.scan;

import dev.lifeguard.agent.describe.Libraries;
import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.file.PoolsFileWriter;
import dev.lifeguard.agent.discover.DescriptionSimplifier;
import dev.lifeguard.agent.discover.Discovery;
import dev.lifeguard.agent.discover.OutsideAccessCheck;
import dev.lifeguard.agent.discover.PossiblePoolFinder;
import dev.lifeguard.agent.discover.PossiblePoolFinder.PossiblePool;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.objectweb.asm.ClassReader;

/** Runs discovery on every class in an index, and writes the result as a {@code pools} file. */
final class IndexScan {
  private static final int MOST_SKIPS_SHOWN = 10;

  private final List<Library> libraries = Libraries.all();
  private final ClassIndex index;
  private final Set<PoolDescription> pools = new LinkedHashSet<>();
  private final List<PossiblePool> possiblePools = new ArrayList<>();
  private final Set<String> watched = new TreeSet<>();
  private final Map<PoolDescription, String> withheld = new HashMap<>();
  private final Set<String> skipped;

  IndexScan(ClassIndex index) {
    this.index = index;
    skipped = new LinkedHashSet<>(index.skipped());
    forEachClass(this::search);
    if (pools.stream().anyMatch(pool -> !pool.openFields().isEmpty())) {
      forEachClass(this::checkOutsideAccess);
    }
  }

  private void forEachClass(Consumer<ClassReader> action) {
    for (String name : index.names()) {
      try {
        action.accept(Objects.requireNonNull(index.read(name)));
      } catch (UncheckedIOException e) {
        throw e;
      } catch (RuntimeException e) {
        skipped.add(name + ": its code could not be read");
      }
    }
  }

  private void checkOutsideAccess(ClassReader reader) {
    for (PoolDescription pool : pools) {
      withheld.computeIfAbsent(pool, unused -> OutsideAccessCheck.of(reader, pool, index));
    }
  }

  private void search(ClassReader reader) {
    String binaryName = reader.getClassName().replace('/', '.');
    for (Library library : libraries) {
      if (library.packages().stream().anyMatch(binaryName::startsWith)) {
        if (library.pools().stream().anyMatch(pool -> pool.poolClass().equals(binaryName))) {
          watched.add(library.name());
        }
        return;
      }
    }

    List<PoolDescription> found = Discovery.recognise(reader, index);
    pools.addAll(found);
    if (found.isEmpty()) {
      possiblePools.addAll(PossiblePoolFinder.about(reader, index));
    }
  }

  List<String> poolsFile() {
    DescriptionSimplifier simplifier = new DescriptionSimplifier(index);
    PoolsFileWriter file = new PoolsFileWriter();
    file.comment(
        String.format(
            Locale.ROOT,
            "Classes searched: %,d. Pools found: %d. Doubtful: %d.",
            index.names().size(),
            pools.size(),
            possiblePools.size()));
    file.comment("Use with -javaagent:lifeguard-agent.jar=pools=THIS_FILE");
    if (!pools.isEmpty()) {
      file.comment("The agent believes this file at once, so delete any entry that is not a pool.");
    }
    if (!watched.isEmpty()) {
      file.comment("Already watched, with no description: " + String.join(", ", watched));
    }
    skipped.stream().limit(MOST_SKIPS_SHOWN).forEach(skip -> file.comment("Not searched: " + skip));
    if (skipped.size() > MOST_SKIPS_SHOWN) {
      file.comment("Not searched: " + (skipped.size() - MOST_SKIPS_SHOWN) + " more");
    }
    file.startPools();
    pools.forEach(
        pool -> file.pool(simplifier.of(pool, withheld.getOrDefault(pool, pool.withheld()))));
    if (!possiblePools.isEmpty()) {
      file.comment("");
      file.comment("Doubtful. To watch one, delete the # at the start of each line of its entry.");
    }
    for (PossiblePool possible : possiblePools) {
      file.comment("");
      file.comment(possible.reason());
      file.commentedPool(simplifier.of(possible.pool(), possible.pool().withheld()));
    }
    return file.lines();
  }
}
