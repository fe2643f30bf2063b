package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.LoadedClassFiles;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.describe.Netty;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.heap.ClassLayouts;
import dev.lifeguard.agent.heap.FieldNames;
import dev.lifeguard.agent.heap.HeapAccess;
import dev.lifeguard.agent.jdk.PrivilegedTransformer;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.HeldLockFinder;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.LeakChecks;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.weave.LoadedClasses;
import dev.lifeguard.agent.weave.Weaver;
import dev.lifeguard.agent.weave.strict.StrictWeaver;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The class file transformers. They stay installed after a detach, and are only deactivated. */
final class InstalledWeavers {
  final Catalog catalog = Catalog.withBuiltInLibraries();
  final LoadedClasses loaded;
  final Weaver weaver;

  private final Instrumentation instrumentation;
  private volatile @Nullable StrictWeaver strict;
  private volatile Runnable onStop = () -> {};

  InstalledWeavers(Instrumentation instrumentation) {
    this.instrumentation = instrumentation;
    weaver = new Weaver(catalog);
    loaded = new LoadedClasses(instrumentation, weaver, catalog);
    instrumentation.addTransformer(new PrivilegedTransformer(weaver), true);
  }

  /** Adds the strict level's pass until the next {@link #stop}. Call it before {@link #start}. */
  StrictWeaver weaveStrictly(boolean quarantine) {
    StrictWeaver second = strict;
    if (second == null) {
      second = new StrictWeaver(weaver, catalog);
      strict = second;
      loaded.alsoRetransform(second::wouldChange);
      instrumentation.addTransformer(new PrivilegedTransformer(second), true);
    }
    second.start(quarantine);
    return second;
  }

  /** Has {@code action} run at the next {@link #stop}, before the classes are restored. */
  void onStop(Runnable action) {
    onStop = action;
  }

  void start(List<PoolDescription> described) {
    List<PoolDescription> used = new ArrayList<>();
    for (PoolDescription description : described) {
      if (Netty.repeatsBuffers(description)) {
        catalog
            .notes()
            .add(
                "The description of "
                    + description.poolClass()
                    + " was not used: Netty's buffers are watched without it, by their reference counts. Remove it from the pools file.");
      } else {
        used.add(description);
      }
    }
    catalog.pools().add(PoolCatalog.DESCRIBED, used);
    weaver.setActive(true);
    loaded.update();
  }

  /** Takes our code out of the game. Calls that are in progress keep it until they return. */
  void stop() {
    onStop.run();
    onStop = () -> {};
    weaver.setActive(false);
    StrictWeaver second = strict;
    if (second != null) {
      second.stop();
    }
    loaded.update();
  }

  /** A judge of what these weavers' code reports. */
  Judge newJudge(
      HeapAccess heap,
      Consumer<Finding> faults,
      OperationListener operations,
      boolean everyOperation,
      Function<Judge, LeakChecks> leakChecks) {
    return new Judge(
        catalog,
        loaded.unwovenCallListener(),
        heap.sizeOf(),
        new LoadedClassFiles(heap.loadedClasses())::read,
        faults,
        operations,
        everyOperation,
        new HeldLockFinder(heap.layouts(), heap.loadedClasses()),
        leakChecks);
  }

  /** Each session needs its own, since the option {@code packages} changes the layouts. */
  HeapAccess newHeapAccess() {
    FieldNames names = weaver.fieldNames;
    return new HeapAccess(
        names,
        new ClassLayouts(
            names, catalog.pools()::isRegistry, catalog.sites()::isLibrary, StackReader::isOurs),
        instrumentation::getAllLoadedClasses,
        instrumentation::getObjectSize);
  }
}
