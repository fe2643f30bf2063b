package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.ReplacedMethodLines;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.heap.FieldNames;
import dev.lifeguard.agent.ledger.Hooks;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.weave.ClassPrefilter.Selection;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * The class file transformer that weaves pools and their callers. A class that it cannot weave
 * loads unchanged, with a note.
 */
public final class Weaver implements ClassFileTransformer {
  private final PoolCatalog catalog;
  private final SiteRegistry sites;
  private final CoverageNotes notes;
  private final ClassPrefilter prefilter;
  private final PooledTypeFinder pooledTypes;
  private final LoadTimeDiscovery discovery;
  private final NettyCopies nettyCopies;

  /** The fields of the classes seen, for searches of the heap. */
  public final FieldNames fieldNames = new FieldNames();

  /** By each loader's unnamed module, since a game's loader may have its own {@code hashCode}. */
  private final Map<Module, Loader> loaders = new WeakHashMap<>();

  private volatile boolean active;

  /** What is known of one class loader. It must not keep the loader alive. */
  private static final class Loader {
    final MethodMatcher matcher;
    final Set<String> givenField = ConcurrentHashMap.newKeySet();
    final Set<String> woven = ConcurrentHashMap.newKeySet();
    volatile @Nullable Boolean seesHooks;

    Loader(MethodMatcher matcher) {
      this.matcher = matcher;
    }
  }

  public Weaver(Catalog registered) {
    catalog = registered.pools();
    sites = registered.sites();
    notes = registered.notes();
    discovery = new LoadTimeDiscovery(registered);
    prefilter = new ClassPrefilter(sites);
    pooledTypes = new PooledTypeFinder(sites.ownership);
    nettyCopies = new NettyCopies(registered);
  }

  /** While it is not active, it takes its code out of any class that is transformed again. */
  public void setActive(boolean active) {
    if (active) {
      AddedFields.hide();
    }
    this.active = active;
  }

  boolean isActive() {
    return active;
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader classLoader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    // The JVM copies each class file into the heap once, for all of the agent's transformers.
    OwnCost.add(original.length);
    if (classLoader == null || name == null || !isWatched(classLoader, name)) {
      return null;
    }
    byte[] result = null;
    try {
      Loader loader = loaderOf(classLoader);
      ClassReader reader = new ClassReader(original);
      fieldNames.add(classLoader, name, reader);
      loader.woven.remove(name);
      if (loaded != null) {
        ReplacedMethodLines.retransforming(loaded, original);
      }
      if (active) {
        loader.matcher.files.source.defined(name);
        nettyCopies.findIn(reader, loader.matcher.files);
        loader.matcher.files.learn(name, reader);
        pooledTypes.addTypeArgumentsOfFields(reader, loader.matcher);
      }
      // A loaded class can neither gain the field nor lose it.
      if (loaded == null ? active && isPooled(name, reader) : loader.givenField.contains(name)) {
        result = ClassWeaving.addStateField(reader);
        reader = new ClassReader(result);
        loader.givenField.add(name);
      }
      Set<String> methods =
          active ? prefilter.select(name, reader, loader.matcher).methods() : Set.of();
      discovery.checkAgainstKnownPools(name, reader, loader.matcher.files);
      if (active && loaded == null) {
        discovery.suggest(name, reader, loader.matcher.files);
      }
      ReferenceWeaving references = new ReferenceWeaving(name, reader, loader.matcher, sites);
      if (active && references.need() != WeavingNeed.NONE && seesHooks(loader, classLoader)) {
        byte[] woven = references.weave();
        if (woven != null) {
          loader.woven.add(name);
          result = woven;
          reader = new ClassReader(woven);
        }
      }
      if (!methods.isEmpty() && seesHooks(loader, classLoader)) {
        byte[] woven = new ClassWeaving(reader, loader.matcher, sites, notes).weave(methods);
        if (woven != null) {
          loader.woven.add(name);
          return woven;
        }
      }
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      couldNotWeave(name, e);
    }
    return result;
  }

  /** Lets discovery see a class that was loaded before the weaver was there. */
  void learn(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    if (loader != null && isWatched(loader, nameOf(type))) {
      ClassFiles files = loaderOf(loader).matcher.files;
      files.source.defined(nameOf(type));
      files.lineage(nameOf(type));
      ClassReader reader = active ? files.read(nameOf(type)) : null;
      if (reader != null) {
        nettyCopies.findIn(reader, files);
        discovery.suggest(nameOf(type), reader, files);
      }
    }
  }

  /** What depends on transforming a loaded class again. */
  WeavingNeed needOf(Class<?> type) {
    return select(type).need();
  }

  /** Whether the current version of a loaded class has woven code. */
  boolean wove(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    return classLoader != null && loaderOf(classLoader).woven.contains(nameOf(type));
  }

  /** Whether a loaded class calls a pool from any method that has none of these names. */
  boolean callsPoolsOutside(Class<?> type, Set<String> methodNames) {
    for (String method : select(type).methods()) {
      String name = method.substring(0, method.indexOf('('));
      if (!methodNames.contains(name) && !name.equals("<clinit>")) {
        return true;
      }
    }
    return false;
  }

  private Selection select(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    String name = nameOf(type);
    if (classLoader == null || !isWatched(classLoader, name)) {
      return Selection.NOTHING;
    }
    Loader loader = loaderOf(classLoader);
    if (!active) {
      // Hooks do nothing while the ledger is stopped, so no count depends on taking them out.
      boolean woven = loader.woven.contains(name);
      return woven ? new Selection(Set.of(), WeavingNeed.SITES) : Selection.NOTHING;
    }
    ClassReader reader = loader.matcher.files.read(name);
    if (reader == null) {
      return catalog.isOwner(name)
          ? new Selection(Set.of(), WeavingNeed.COUNTS)
          : Selection.NOTHING;
    }
    Selection selection = prefilter.select(name, reader, loader.matcher);
    WeavingNeed references = new ReferenceWeaving(name, reader, loader.matcher, sites).need();
    return references.compareTo(selection.need()) > 0
        ? new Selection(selection.methods(), references)
        : selection;
  }

  /** Returns null if that loader's classes could not call us. */
  public @Nullable MethodMatcher matcherIfHooksAreSeen(ClassLoader classLoader) {
    Loader loader = loaderOf(classLoader);
    return seesHooks(loader, classLoader) ? loader.matcher : null;
  }

  void couldNotWeave(String name, Throwable cause) {
    String className = name.replace('/', '.');
    notes.add(className + " could not be woven, so its use of pools may be missed: " + cause);
    for (PoolCatalog.RegisteredPool pool : catalog.poolsWithMethodsIn(name)) {
      pool.withheld = className + " could not be woven";
    }
  }

  public static String nameOf(Class<?> type) {
    return PoolCatalog.internal(type.getName());
  }

  public static boolean isWatched(ClassLoader loader, String name) {
    return loader != ClassLoader.getPlatformClassLoader()
        && loader != Weaver.class.getClassLoader()
        && !ClassFiles.isJdk(name)
        && !name.startsWith("dev/lifeguard/launcher/")
        && !name.startsWith("dev/lifeguard/shaded/");
  }

  private boolean isPooled(String name, ClassReader reader) {
    boolean pooled = catalog.isPooled(name);
    for (String implemented : reader.getInterfaces()) {
      pooled |= catalog.isPooled(implemented);
    }
    return pooled
        && AddedFields.areHidden()
        && (reader.getAccess() & Opcodes.ACC_INTERFACE) == 0
        && !"java/lang/Record".equals(reader.getSuperName());
  }

  private boolean seesHooks(Loader loader, ClassLoader classLoader) {
    Boolean sees = loader.seesHooks;
    if (sees == null) {
      try {
        sees = Class.forName(Hooks.class.getName(), false, classLoader) == Hooks.class;
      } catch (ClassNotFoundException | RuntimeException | LinkageError refused) {
        sees = false;
      }
      loader.seesHooks = sees;
    }
    if (!sees) {
      notes.add(
          "Pools in classes of a "
              + classLoader.getClass().getName()
              + " were not watched, because that class loader hides the agent from them.");
    }
    return sees;
  }

  private Loader loaderOf(ClassLoader classLoader) {
    synchronized (loaders) {
      Loader loader = loaders.get(classLoader.getUnnamedModule());
      if (loader == null) {
        loader =
            new Loader(
                new MethodMatcher(
                    catalog, new ClassFiles(classLoader, catalog, discovery::findPools)));
        loaders.put(classLoader.getUnnamedModule(), loader);
      }
      return loader;
    }
  }
}
