package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.ledger.strict.Cells;
import dev.lifeguard.agent.ledger.strict.Classes;
import dev.lifeguard.agent.ledger.strict.Field;
import dev.lifeguard.agent.ledger.strict.Member;
import dev.lifeguard.agent.ledger.strict.Quarantine;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Sites;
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
public final class StrictWeaver implements ClassFileTransformer, Classes {
  private final Weaver weaver;
  private final Sites sites;
  private final Notes notes;
  private final PoolHabits habits = new PoolHabits();

  /** By each loader's unnamed module, as in the weaver. */
  private final Map<Module, Loader> loaders = new WeakHashMap<>();

  private volatile boolean active;
  private volatile boolean quarantine;

  private static final class Loader {
    final Map<String, List<FieldNode>> addedFields = new ConcurrentHashMap<>();
    final Map<String, List<Field.Declared>> fields = new ConcurrentHashMap<>();
    final Map<String, Set<String>> releasers = new ConcurrentHashMap<>();
    final Map<String, Member> members = new ConcurrentHashMap<>();
    final Set<String> woven = ConcurrentHashMap.newKeySet();

    /** These keep their quarantine's code for good, since only it can hand back what is held. */
    final Set<String> quarantined = ConcurrentHashMap.newKeySet();
  }

  StrictWeaver(Weaver weaver, Sites sites, Notes notes) {
    this.weaver = weaver;
    this.sites = sites;
    this.notes = notes;
  }

  void start(boolean withQuarantine) {
    quarantine = withQuarantine;
    active = true;
  }

  void stop() {
    active = false;
  }

  /** Whether a pool's own code keeps this field to say if an object is idle. */
  public boolean isIdleFlag(Catalog.Known pool, String field) {
    return habits.isIdleFlag(pool, field);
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
    Loader loader = loaderOf(classLoader);
    loader.woven.remove(name);
    try {
      boolean wanted = active || loader.quarantined.contains(name);
      Matcher matcher = wanted ? weaver.matcherIfHooksAreSeen(classLoader) : null;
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
  public @Nullable List<Field.Declared> fieldsOf(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    List<Field.Declared> fields =
        classLoader == null ? null : loaderOf(classLoader).fields.get(Weaver.nameOf(type));
    return fields == null ? null : habits.withoutLent(Weaver.nameOf(type), fields);
  }

  @Override
  public Set<String> releasersOf(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    return classLoader == null
        ? Set.of()
        : loaderOf(classLoader).releasers.getOrDefault(Weaver.nameOf(type), Set.of());
  }

  @Override
  public boolean isLibrary(Class<?> type) {
    return sites.isLibrary(type.getName());
  }

  /** Whether transforming a loaded class again would change it. */
  boolean wouldChange(Class<?> type) {
    ClassLoader classLoader = type.getClassLoader();
    String name = Weaver.nameOf(type);
    return classLoader != null
        && Weaver.isWatched(classLoader, name)
        && (active || loaderOf(classLoader).woven.contains(name));
  }

  private byte[] weave(Loader loader, Matcher matcher, ClassReader reader, boolean firstLoad) {
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    loader.fields.putIfAbsent(type.name, Idioms.declaredFields(type));
    PoolCode poolCode = new PoolCode(matcher, type, sites, habits);
    List<MethodNode> delayed = new ArrayList<>(type.methods);
    boolean delaying = (active && quarantine) || loader.quarantined.contains(type.name);
    delayed.removeIf(method -> !delaying || !QuarantineWeaving.isSafe(poolCode, method));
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
        ProbeWeaving probes = new ProbeWeaving(matcher, sites, loader.members, poolCode, method);
        if (probes.ownRelease != null) {
          loader
              .releasers
              .computeIfAbsent(type.name, name -> ConcurrentHashMap.newKeySet())
              .add(method.name);
        }
        probes.weave(notes);
      }
      if (delaying) {
        QuarantineWeaving.weave(poolCode, method, delays);
        quarantined |= delays && (method.access & Opcodes.ACC_STATIC) == 0;
      }
      if (active) {
        poolCode.markScope(method);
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
    if ((type.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM)) != 0
        || type.superName == null
        || type.superName.equals("java/lang/Record")) {
      return fields;
    }
    if (ClassFiles.isJdk(type.superName)) {
      fields.add(new FieldNode(ClassWeaving.INVISIBLE, Cells.FIELD, "[I", null, null));
      fields.add(new FieldNode(ClassWeaving.INVISIBLE, Cells.SUMMARY_FIELD, "J", null, null));
    }
    if (quarantined) {
      fields.add(
          new FieldNode(
              ClassWeaving.INVISIBLE, Quarantine.FIELD, "Ljava/lang/Object;", null, null));
    }
    return fields;
  }

  private static byte[] finish(ClassWriter writer, List<FieldNode> added) {
    for (FieldNode field : added) {
      field.accept(writer);
    }
    return writer.toByteArray();
  }

  private Loader loaderOf(ClassLoader classLoader) {
    synchronized (loaders) {
      return loaders.computeIfAbsent(classLoader.getUnnamedModule(), module -> new Loader());
    }
  }
}
