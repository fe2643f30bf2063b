package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.strict.ProbeInserter.ENTER;
import static dev.lifeguard.agent.weave.strict.ProbeInserter.RECEIVER;
import static dev.lifeguard.agent.weave.strict.ProbeInserter.RESULT;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.FieldRef;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.MethodMatcher;
import dev.lifeguard.agent.weave.strict.ProbeInserter.Priority;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Decides which field accesses and calls of one method get a probe, and of which kind. */
final class ProbeWeaving {
  /** Its classes touch a pooled object only for their own bookkeeping, as {@code isIdle} does. */
  private static final String POOL_CORE = "dev/lifeguard/pool/";

  /** The Kotlin compiler's null checks. */
  private static final String KOTLIN_INTRINSICS = "kotlin/jvm/internal/";

  private static final Set<String> COLLECTION_ENDINGS =
      Set.of("Collection", "List", "Set", "Map", "Queue", "Deque", "Iterable");

  final @Nullable AbstractInsnNode ownRelease;

  private final MethodMatcher matcher;
  private final SiteRegistry sites;
  private final Map<String, FieldRef> fieldRefs;
  private final PoolScopeWeaving owner;
  private final MethodNode method;
  private final ProbeSite.Method where;
  private final ProbeInserter inserter;
  private final boolean recordsUses;
  private final boolean callback;
  private boolean beforeOwnRelease;
  private int line;

  ProbeWeaving(
      MethodMatcher matcher,
      SiteRegistry sites,
      Map<String, FieldRef> fieldRefs,
      PoolScopeWeaving owner,
      MethodNode method) {
    this.matcher = matcher;
    this.sites = sites;
    this.fieldRefs = fieldRefs;
    this.owner = owner;
    this.method = method;
    ownRelease = owner.ownRelease(method);
    beforeOwnRelease = ownRelease != null;
    inserter = new ProbeInserter(method);
    where = new ProbeSite.Method(owner.className, method.name, owner.type.sourceFile);
    where.library = owner.inLibrary;
    where.instance = (method.access & Opcodes.ACC_STATIC) == 0;
    where.facade = owner.has(method, Role.FACADE);
    where.resets = method.name.equals("reset") && method.desc.equals("()V");
    where.getter = FieldUseAnalysis.isGetter(method);
    where.accessor =
        (method.access & Opcodes.ACC_SYNTHETIC) != 0 && method.name.startsWith("access$");
    recordsUses =
        !owner.inLibrary
            && !where.accessor
            && !owner.isPoolMethod(method)
            && !FieldUseAnalysis.isGetterOrSetter(method);
    callback = recordsUses && where.instance && overridesLibraryMethod();
  }

  void weave(CoverageNotes notes) {
    if (owner.type.name.startsWith(POOL_CORE) || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return;
    }
    SourceMap sourceMap = SourceMap.parse(owner.type.sourceDebug);
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof LineNumberNode number) {
        line = sourceMap.lineIn(owner.type.sourceFile, number.line);
      } else if (instruction instanceof FieldInsnNode field) {
        probeField(field);
      } else if (instruction instanceof MethodInsnNode call) {
        probeCall(call);
        beforeOwnRelease &= call != ownRelease;
      }
    }
    if (!inserter.insert()) {
      notes.add(
          owner.className
              + '.'
              + method.name
              + " is too large for the strict level, so its own reads and writes were not checked.");
    }
  }

  private void probeField(FieldInsnNode field) {
    boolean writes = field.getOpcode() == Opcodes.PUTFIELD;
    // A constructor's own object may not be passed to a method yet, and is in no pool.
    boolean unborn = writes && method.name.equals("<init>") && field.owner.equals(owner.type.name);
    if ((!writes && field.getOpcode() != Opcodes.GETFIELD)
        || unborn
        || ClassFiles.isJdk(field.owner)
        || field.name.startsWith("this$")
        || field.name.startsWith("val$")
        || !matcher.idleFlags(field.owner, field.name, field.desc).isEmpty()) {
      return;
    }
    // What a pool writes before it hands over to its superclass is a reset too.
    boolean resets = owner.isPoolMethod(method) && !owner.has(method, Role.ACQUIRE);
    boolean keeps = writes && (resets || FieldUseAnalysis.keepsBuffer(field));
    Use use = keeps ? Use.KEEP : writes ? Use.WRITE : Use.READ;
    ProbeSite probe = access(field.owner, field.name, use, field.name);
    probe.incidental = !writes && FieldUseAnalysis.isIncidental(method, field, owner.inLibrary);
    boolean forCaller = (owner.inLibrary || where.accessor) && !keeps;
    String hook = !writes ? "read" : forCaller ? "writeInLibrary" : "write";
    inserter.add(field, RECEIVER, hook, ProbeSite.register(probe), Priority.FIELD);
  }

  private void probeCall(MethodInsnNode call) {
    boolean special = call.getOpcode() == Opcodes.INVOKESPECIAL;
    if (special && call.owner.equals("java/lang/Object") && call.name.equals("clone")) {
      add(call, RESULT, "cloned", access(owner.type.name, null, Use.CLONE, "clone"));
      return;
    }
    boolean hasReceiver = !special && call.getOpcode() != Opcodes.INVOKESTATIC;
    if (owner.inLibrary || where.accessor) {
      return;
    }
    if (ClassFiles.isJdk(call.owner)) {
      if (hasReceiver && isCollection(call.owner)) {
        probeCollection(call);
      }
      return;
    }
    if (call.name.startsWith("access$") && call.desc.startsWith("(L" + call.owner + ';')) {
      // Before Java 11, a nested class's private field is reached through such a static method.
      add(call, 0, ENTER, access(call.owner, null, Use.QUERY, call.name));
      return;
    }
    String declarer = declarerOf(call);
    if (declarer.startsWith(POOL_CORE)) {
      return;
    }
    boolean library = isLibrary(declarer);
    // A test for idleness is no fault, and a second release is another kind of fault.
    boolean query =
        call.desc.equals("()Z") || !matcher.match(call.owner, call.name, call.desc, true).isEmpty();
    ProbeSite receiver =
        hasReceiver ? access(call.owner, null, query ? Use.QUERY : Use.CALL, call.name) : null;
    if (receiver != null) {
      receiver.incidental =
          FieldUseAnalysis.replaces(call.name) || FieldUseAnalysis.guardsClear(call);
    }
    if (hasReceiver && library && isCollection(call.owner) && FieldUseAnalysis.looksUp(call)) {
      // A hash table finds its contents without reading the size, which stands for them.
      add(call, RECEIVER, "read", access(call.owner, "size", Use.READ, "size"));
    }
    if (receiver != null) {
      add(call, RECEIVER, library ? ENTER : "use", receiver);
    }
    probeArguments(call, library);
  }

  /**
   * The JDK's classes are not woven, so a call stands for what it does to the collection's size.
   */
  private void probeCollection(MethodInsnNode call) {
    boolean adds = FieldUseAnalysis.adds(call.name) || FieldUseAnalysis.updatesEntry(call);
    boolean writes =
        !adds && (FieldUseAnalysis.replaces(call.name) || call.name.startsWith("retain"));
    if (adds || writes) {
      probeArguments(call, false);
      ProbeSite write = access(call.owner, null, adds ? Use.APPEND : Use.WRITE, call.name);
      add(call, RECEIVER, adds ? "append" : "write", write);
    }
    if (!writes && (!adds || FieldUseAnalysis.looksUp(call))) {
      ProbeSite read = access(call.owner, null, Use.READ, call.name);
      read.incidental = FieldUseAnalysis.guardsClear(call);
      add(call, RECEIVER, "read", read);
    }
  }

  /**
   * A library's objects are checked as they are passed to it. Other arguments only have the call
   * recorded as their last use.
   */
  private void probeArguments(MethodInsnNode call, boolean library) {
    Type[] arguments = Type.getArgumentTypes(call.desc);
    boolean records = recordsUses && !call.owner.startsWith(KOTLIN_INTRINSICS);
    for (int i = 0; i < arguments.length; i++) {
      String type = arguments[i].getSort() == Type.OBJECT ? arguments[i].getInternalName() : "[";
      boolean untyped = type.equals("java/lang/Object");
      if (library && isLibrary(arguments[i])) {
        add(call, i, "use", access(type, null, Use.PASS, call.name));
      } else if (records && (untyped || !ClassFiles.isJdk(type))) {
        int id = ProbeSite.register(access(type, null, Use.PASS, call.name));
        inserter.add(call, i, untyped ? "passUntyped" : "pass", id, Priority.LAST_USE);
      }
    }
  }

  private void add(MethodInsnNode call, int operand, String hook, ProbeSite probe) {
    inserter.add(call, operand, hook, ProbeSite.register(probe), Priority.CALL);
  }

  /** Whether an access through this type may be to the object that the method runs on. */
  private boolean isOwnClass(String type) {
    return where.instance && matcher.files.isSubtype(owner.type.name, type);
  }

  /** A library calls such a method, so there is no line of the game's that could stand for it. */
  private boolean overridesLibraryMethod() {
    for (String type : matcher.files.lineage(owner.type.name)) {
      if (isLibrary(type) && declares(type, method.name, method.desc)) {
        return true;
      }
    }
    return false;
  }

  private boolean declares(String type, String name, String descriptor) {
    for (MethodNode declared : matcher.files.methodsOf(type)) {
      if (declared.name.equals(name) && declared.desc.equals(descriptor)) {
        return !name.equals("<init>");
      }
    }
    return false;
  }

  private ProbeSite access(String type, @Nullable String field, Use use, String name) {
    FieldRef fieldRef =
        fieldRefs.computeIfAbsent(
            field == null ? type : type + '.' + field,
            key -> new FieldRef(type.replace('/', '.'), field));
    ProbeSite probe = new ProbeSite(fieldRef, use, where, line, name);
    probe.beforeOwnRelease = beforeOwnRelease;
    probe.countsAsUse = recordsUses && (use == Use.PASS || callback || !isOwnClass(type));
    return probe;
  }

  /**
   * Exact only in whether it is a library's class, which a game's class may inherit a method from.
   */
  private String declarerOf(MethodInsnNode call) {
    List<String> lineage = isLibrary(call.owner) ? List.of() : matcher.files.lineage(call.owner);
    if (lineage.isEmpty() || !isLibrary(lineage.get(lineage.size() - 1))) {
      return call.owner;
    }
    for (String type : lineage) {
      if (isLibrary(type) || declares(type, call.name, call.desc)) {
        return type;
      }
    }
    return call.owner;
  }

  private boolean isLibrary(Type type) {
    return type.getSort() == Type.OBJECT && isLibrary(type.getInternalName());
  }

  private boolean isLibrary(String name) {
    return sites.isLibrary(name.replace('/', '.'));
  }

  private static boolean isCollection(String name) {
    boolean matches = false;
    for (String ending : COLLECTION_ENDINGS) {
      matches |= name.endsWith(ending);
    }
    return matches
        && (!ClassFiles.isJdk(name)
            || name.startsWith("java/util/")
            || name.startsWith("java/lang/"));
  }
}
