package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.FieldReader;
import dev.lifeguard.agent.ledger.strict.Quarantine;
import dev.lifeguard.agent.ledger.strict.QuarantineRefusal;
import dev.lifeguard.agent.ledger.strict.ShadowEncoding;
import dev.lifeguard.agent.weave.AddedFields;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.MethodMatcher;
import dev.lifeguard.agent.weave.Weaver;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The strict level's pass over each class, which follows the {@link Weaver}'s. It takes every class
 * as it loads, since any may be pooled later, and a method that is running cannot be changed.
 */
public final class StrictWeaver implements ClassFileTransformer, ClassFacts {
  private final Weaver weaver;
  private final PoolCatalog pools;
  private final SiteRegistry sites;
  private final CoverageNotes notes;
  private final PoolFieldFacts fieldFacts = new PoolFieldFacts();
  private final PoolListFacts listFacts = new PoolListFacts();

  /** By each loader's unnamed module, as in the weaver. */
  private final Map<Module, LoaderFacts> loaders = new WeakHashMap<>();

  private final Map<PoolType, QuarantineRefusal> quarantineRefusals = new ConcurrentHashMap<>();

  private volatile boolean active;
  private volatile boolean quarantine;

  public StrictWeaver(Weaver weaver, Catalog catalog) {
    this.weaver = weaver;
    pools = catalog.pools();
    sites = catalog.sites();
    notes = catalog.notes();
  }

  public void start(boolean withQuarantine) {
    quarantine = withQuarantine;
    active = true;
  }

  public void stop() {
    active = false;
  }

  @Override
  public boolean isIdleFlag(PoolType pool, String field) {
    return fieldFacts.isIdleFlag(pools.get(pool), field);
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader classLoader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (classLoader == null || name == null || !Weaver.isWatched(classLoader, name)) {
      return null;
    }
    LoaderFacts loader = loaderOf(classLoader);
    loader.woven.remove(name);
    try {
      boolean wanted = active || loader.quarantined.contains(name);
      MethodMatcher matcher = wanted ? weaver.matcherIfHooksAreSeen(classLoader) : null;
      if (matcher != null) {
        return weave(loader, matcher, new ClassReader(original), loaded == null);
      }
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      notes.add(name.replace('/', '.') + " could not be woven for the strict level: " + e);
    }
    List<FieldNode> added = loader.addedFields.get(name);
    if (added == null) {
      return null;
    }
    ClassReader reader = new ClassReader(original);
    ClassWriter writer = new ClassWriter(reader, 0);
    reader.accept(writer, 0);
    return finish(writer, added);
  }

  @Override
  public @Nullable List<FieldReader.Declared> fieldsOf(Class<?> type) {
    ClassLoader classLoader = Privileged.loaderOf(type);
    List<FieldReader.Declared> fields =
        classLoader == null ? null : loaderOf(classLoader).fields.get(Weaver.nameOf(type));
    return fields == null ? null : fieldFacts.withoutSharedParts(Weaver.nameOf(type), fields);
  }

  @Override
  public Set<String> releasersOf(Class<?> type) {
    ClassLoader classLoader = Privileged.loaderOf(type);
    return classLoader == null
        ? Set.of()
        : loaderOf(classLoader).releasers.getOrDefault(Weaver.nameOf(type), Set.of());
  }

  @Override
  public boolean isLibrary(Class<?> type) {
    return sites.isLibrary(type.getName());
  }

  @Override
  public boolean isAccessor(Class<?> type, String method, int line) {
    ClassLoader classLoader = type.getClassLoader();
    return classLoader != null
        && loaderOf(classLoader)
            .accessorLines
            .contains(LoaderFacts.lineKey(Weaver.nameOf(type), method, line));
  }

  @Override
  public boolean handsOnList(PoolType pool, Class<?> type, String method, int line) {
    return listFacts.handsOnList(pool, LoaderFacts.lineKey(Weaver.nameOf(type), method, line));
  }

  @Override
  public @Nullable QuarantineRefusal quarantineRefusal(PoolType pool) {
    return quarantineRefusals.get(pool);
  }

  /** Whether transforming a loaded class again would change it. */
  public boolean wouldChange(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    String name = Weaver.nameOf(type);
    return classLoader != null
        && Weaver.isWatched(classLoader, name)
        && (active || loaderOf(classLoader).woven.contains(name));
  }

  private byte[] weave(
      LoaderFacts loader, MethodMatcher matcher, ClassReader reader, boolean firstLoad) {
    ClassNode type = new ClassNode();
    reader.accept(type, 0);

    ClassContext context = new ClassContext(matcher, type, sites, fieldFacts);
    listFacts.analyse(context, pools);

    AllocationAnalysis allocations = new AllocationAnalysis(context.methods);
    loader.fields.putIfAbsent(type.name, FieldUseAnalysis.declaredFields(type, allocations));
    List<MethodNode> delayed = new ArrayList<>(type.methods);
    boolean delaying = (active && quarantine) || loader.quarantined.contains(type.name);
    delayed.removeIf(
        method -> !delaying || !QuarantineWeaving.isSafe(context, method, quarantineRefusals));
    if (!delayed.isEmpty()) {
      loader.quarantined.add(type.name);
    }
    boolean quarantined = false;
    for (MethodNode method : type.methods) {
      if (method.instructions.size() == 0) {
        continue;
      }
      boolean delays = delayed.contains(method);
      if (active) {
        MethodContext methodContext = new MethodContext(loader, context, method);
        if (methodContext.ownRelease != null) {
          loader
              .releasers
              .computeIfAbsent(type.name, name -> ConcurrentHashMap.newKeySet())
              .add(method.name);
        }
        new ProbeWeaving(matcher, context, method, methodContext).weave(notes);
        DisposableUseWeaving.weave(matcher, context, method);
      }
      if (delaying) {
        QuarantineWeaving.weave(context, method, delays);
        quarantined |= delays && (method.access & Opcodes.ACC_STATIC) == 0;
      }
      if (active) {
        PoolScopeWeaving.weave(context, method);
      }
    }
    // A loaded class can neither gain a field nor lose one.
    List<FieldNode> added =
        firstLoad
            ? newFields(type, quarantined)
            : loader.addedFields.getOrDefault(type.name, List.of());
    if (!added.isEmpty()) {
      loader.addedFields.put(type.name, added);
    }
    // A class that another agent built from a woven one has them already.
    List<FieldNode> missing = new ArrayList<>(added);
    for (FieldNode declared : type.fields) {
      missing.removeIf(field -> field.name.equals(declared.name));
    }
    ClassWriter writer = new ClassWriter(reader, 0);
    type.accept(writer);
    byte[] woven = finish(writer, missing);
    loader.woven.add(type.name);
    return woven;
  }

  /** The topmost class that is not the JDK's holds the cells, for all its subclasses. */
  private static List<FieldNode> newFields(ClassNode type, boolean quarantined) {
    List<FieldNode> fields = new ArrayList<>(0);
    if (!AddedFields.areHidden()
        || (type.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM)) != 0
        || type.superName == null
        || type.superName.equals("java/lang/Record")) {
      return fields;
    }
    if (ClassFiles.isJdk(type.superName)) {
      fields.add(new FieldNode(AddedFields.ACCESS, ShadowEncoding.FIELD, "[I", null, null));
      fields.add(new FieldNode(AddedFields.ACCESS, ShadowEncoding.SUMMARY_FIELD, "J", null, null));
    }
    if (quarantined) {
      fields.add(
          new FieldNode(AddedFields.ACCESS, Quarantine.FIELD, "Ljava/lang/Object;", null, null));
    }
    return fields;
  }

  private static byte[] finish(ClassWriter writer, List<FieldNode> added) {
    for (FieldNode field : added) {
      field.accept(writer);
    }
    return writer.toByteArray();
  }

  private LoaderFacts loaderOf(ClassLoader classLoader) {
    synchronized (loaders) {
      return loaders.computeIfAbsent(classLoader.getUnnamedModule(), module -> new LoaderFacts());
    }
  }
}
