package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.strict.Instructions.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Analyses one method, and creates its probe sites with what is known about each instruction. */
final class MethodContext {
  final ProbeSite.Method where;

  /** The call by which the method always releases its own object, or null. */
  final @Nullable AbstractInsnNode ownRelease;

  /** It overrides a library's method, so that library may call it. */
  final boolean callback;

  /** Its lines may be shown as an object's last use. */
  final boolean recordsUses;

  private final LoaderFacts loader;
  private final ClassContext owner;
  private final MethodNode method;
  private final SourceMap sourceMap;
  private final CacheAnalysis caches;
  private final ParameterAnalysis parameters;
  private final Map<AbstractInsnNode, String> lazyGuards;

  /** The variables whose objects this method of a pool has released to that pool so far. */
  private final Set<Integer> releasedVariables = new HashSet<>();

  private boolean beforeOwnRelease;
  private int line;

  MethodContext(LoaderFacts loader, ClassContext owner, MethodNode method) {
    this.loader = loader;
    this.owner = owner;
    this.method = method;
    sourceMap = owner.sourceMap;
    ownRelease = owner.ownRelease(method);
    beforeOwnRelease = ownRelease != null;
    where =
        owner.inLibrary
            ? new ProbeSite.Method(owner.className, method.name)
            : loader.method(owner.type.name, method);
    where.file = owner.type.sourceFile;
    where.library = owner.inLibrary;
    where.instance = (method.access & Opcodes.ACC_STATIC) == 0;
    where.facade = owner.has(method, Role.FACADE);
    where.resets = method.name.equals("reset") && method.desc.equals("()V");
    where.getter = FieldUseAnalysis.isPlainGetter(method);
    boolean gameCode = !owner.inLibrary && !owner.isPoolMethod(method);
    where.accessor =
        isSyntheticAccessor() || (gameCode && FieldUseAnalysis.isGetterOrSetter(method));
    recordsUses = gameCode && !where.accessor;
    callback = gameCode && where.instance && owner.overridesLibraryMethod(method);
    caches = new CacheAnalysis(method);
    parameters = owner.parametersOf(method);
    lazyGuards = owner.inLibrary ? Map.of() : findLazyInitialisation();
    if (where.accessor) {
      loader.accessorLines.add(LoaderFacts.lineKey(owner.type.name, method.name, 0));
    }
  }

  /** Before Java 11, a nested class's private member is reached through such a static method. */
  boolean isSyntheticAccessor() {
    return (method.access & Opcodes.ACC_SYNTHETIC) != 0 && method.name.startsWith("access$");
  }

  /** Must be called for each instruction in turn, after its probe sites have been created. */
  void passed(AbstractInsnNode instruction) {
    if (instruction instanceof LineNumberNode number) {
      line = sourceMap.lineIn(owner.type.sourceFile, number.line);
      if (where.accessor) {
        loader.accessorLines.add(LoaderFacts.lineKey(owner.type.name, method.name, number.line));
      }
    } else if (instruction instanceof MethodInsnNode call && !owner.inLibrary) {
      beforeOwnRelease &= call != ownRelease;
      if (owner.releasesToThisPool(method, call)
          && Instructions.operand(call, 0) instanceof VarInsnNode load) {
        releasedVariables.add(load.var);
      }
    } else if (instruction.getOpcode() == Opcodes.ASTORE && !owner.inLibrary) {
      releasedVariables.remove(((VarInsnNode) instruction).var);
      parameters.stored((VarInsnNode) instruction);
    }
  }

  /**
   * A probe site for the instruction {@code at}.
   *
   * @param object the instruction that pushed the probed object, if that is known
   * @param field null if the probe is about the object as a whole
   */
  ProbeSite site(
      AbstractInsnNode at,
      @Nullable AbstractInsnNode object,
      String type,
      @Nullable String field,
      Use use,
      String name) {
    ProbeSite probe = new ProbeSite(loader.fieldRef(type, field), use, where, line, name);
    probe.beforeOwnRelease = beforeOwnRelease;
    probe.comparesCache = caches.comparisons.contains(at);
    probe.kept = caches.cachedResults.contains(at);
    probe.lazyGuard = lazyGuards.get(at);
    Path path = owner.inLibrary ? null : Instructions.pathOf(object);
    if (path != null) {
      probe.depthFromThis = where.instance && path.variable() == 0 ? path.depth() : -1;
      probe.depthFromParameter = parameters.depthOf(path);
      probe.afterPoolRelease = path.depth() <= 1 && releasedVariables.contains(path.variable());
    }
    if (!owner.inLibrary && object instanceof FieldInsnNode read && isHolder(read)) {
      probe.holder = loader.holder(read, owner.files);
    }
    // The owner's call says more than a line in the object's own method, unless a library called.
    probe.countsAsUse = recordsUses && (use == Use.PASS || callback || probe.depthFromThis != 0);
    return probe;
  }

  /** A probe site for the start of the method. */
  ProbeSite entrySite() {
    return new ProbeSite(
        loader.fieldRef(owner.type.name, null), Use.ENTRY, where, line, method.name);
  }

  /** The field of a library's or a generic container holds references that are unrelated. */
  private boolean isHolder(FieldInsnNode read) {
    return !ClassFiles.isJdk(read.owner)
        && !owner.isLibrary(read.owner)
        && !read.desc.equals("Ljava/lang/Object;");
  }

  private Map<AbstractInsnNode, String> findLazyInitialisation() {
    LazyInitAnalysis lazy = new LazyInitAnalysis(method, owner.methods);
    lazy.helpers.forEach(
        (helper, guard) -> loader.method(helper.owner(), helper.method()).lazyGuard = guard);
    return lazy.guards;
  }
}
