package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.Bytecode.call;
import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.FieldRef;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.ledger.strict.Probes;
import dev.lifeguard.agent.weave.Bytecode;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.MethodMatcher;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts a probe before each field access in one method, and in the game's code before each call. The
 * instruction itself stays, so a null receiver fails just as it did.
 */
final class ProbeWeaving {
  /** HotSpot never compiles a longer method. */
  private static final int MAX_COMPILED = 8_000;

  /** The JVM's limit, less room for the code that marks a pool's methods. */
  private static final int MAX_CODE = 64_000;

  /** Its classes touch a pooled object only to keep their books, as {@code isIdle} does. */
  private static final String POOL_CORE = "dev/lifeguard/pool/";

  private static final Set<String> COLLECTION_ENDINGS =
      Set.of("Collection", "List", "Set", "Map", "Queue", "Deque", "Iterable");

  final @Nullable AbstractInsnNode ownRelease;

  private final MethodMatcher matcher;
  private final SiteRegistry sites;
  private final Map<String, FieldRef> fieldRefs;
  private final PoolScopeWeaving owner;
  private final MethodNode method;
  private final ProbeSite.Method where;
  private final List<Insertion> insertions = new ArrayList<>();
  private boolean beforeOwnRelease;
  private int line;
  private int nextVariable;
  private int variables;

  private record Insertion(AbstractInsnNode at, InsnList before, InsnList after) {}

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
    variables = method.maxLocals;
    where = new ProbeSite.Method(owner.className, method.name, owner.type.sourceFile);
    where.library = owner.inLibrary;
    where.instance = (method.access & Opcodes.ACC_STATIC) == 0;
    where.facade = owner.has(method, Role.FACADE);
    where.resets = method.name.equals("reset") && method.desc.equals("()V");
    where.getter = FieldUseAnalysis.isGetter(method);
    where.accessor =
        (method.access & Opcodes.ACC_SYNTHETIC) != 0 && method.name.startsWith("access$");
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
    // Field accesses matter most, and a call into the game is seen by those that it makes.
    if (!fits()) {
      insertions.removeIf(insertion -> insertion.at() instanceof MethodInsnNode);
    }
    if (!fits()) {
      notes.add(
          owner.className
              + '.'
              + method.name
              + " is too large for the strict level, so its own reads and writes were not checked.");
      return;
    }
    for (Insertion insertion : insertions) {
      method.instructions.insertBefore(insertion.at(), insertion.before());
      method.instructions.insert(insertion.at(), insertion.after());
    }
    method.maxLocals = variables;
    method.maxStack += insertions.isEmpty() ? 0 : 3;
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
    InsnList before = copyFromUnder(writes ? Type.getType(field.desc).getSize() : 0);
    before.add(probe(hook, ProbeSite.register(probe)));
    insertions.add(new Insertion(field, before, new InsnList()));
  }

  private void probeCall(MethodInsnNode call) {
    boolean special = call.getOpcode() == Opcodes.INVOKESPECIAL;
    if (special && call.owner.equals("java/lang/Object") && call.name.equals("clone")) {
      InsnList after = copyFromUnder(0);
      after.add(
          probe("cloned", ProbeSite.register(access(owner.type.name, null, Use.CLONE, "clone"))));
      insertions.add(new Insertion(call, new InsnList(), after));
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
      Type[] arguments = Type.getArgumentTypes(call.desc);
      ProbeSite receiver = access(call.owner, null, Use.QUERY, call.name);
      surround(call, Arrays.copyOfRange(arguments, 1, arguments.length), receiver, "enter", true);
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
      ProbeSite size = access(call.owner, "size", Use.READ, "size");
      surround(call, Type.getArgumentTypes(call.desc), size, "read", false);
    }
    surround(call, Type.getArgumentTypes(call.desc), receiver, library ? "enter" : "use", library);
  }

  /**
   * The JDK's classes are not woven, so a call stands for what it does to the collection's size.
   */
  private void probeCollection(MethodInsnNode call) {
    boolean adds = FieldUseAnalysis.adds(call.name) || FieldUseAnalysis.updatesEntry(call);
    boolean writes =
        !adds && (FieldUseAnalysis.replaces(call.name) || call.name.startsWith("retain"));
    Type[] arguments = Type.getArgumentTypes(call.desc);
    if (adds || writes) {
      ProbeSite write = access(call.owner, null, adds ? Use.APPEND : Use.WRITE, call.name);
      surround(call, arguments, write, adds ? "append" : "write", false);
    }
    if (!writes && (!adds || FieldUseAnalysis.looksUp(call))) {
      ProbeSite read = access(call.owner, null, Use.READ, call.name);
      read.incidental = FieldUseAnalysis.guardsClear(call);
      surround(call, arguments, read, "read", false);
    }
  }

  /** Probes the receiver and, for a call into a library, the arguments of that library's types. */
  private void surround(
      MethodInsnNode call,
      Type[] arguments,
      @Nullable ProbeSite receiver,
      String probe,
      boolean library) {
    int slots = 0;
    boolean passes = false;
    for (Type argument : arguments) {
      slots += argument.getSize();
      passes |= library && isLibrary(argument);
    }
    if (receiver == null && !passes) {
      return;
    }
    InsnList before = new InsnList();
    InsnList after = new InsnList();
    InsnList reload = new InsnList();
    nextVariable = method.maxLocals;
    for (int i = arguments.length - 1; i >= 0 && (passes || slots > 2); i--) {
      if (library && isLibrary(arguments[i])) {
        before.add(copyFromUnder(0));
        before.add(
            probe(
                "use",
                ProbeSite.register(
                    access(arguments[i].getInternalName(), null, Use.PASS, call.name))));
      }
      int variable = variable(arguments[i].getSize());
      before.add(new VarInsnNode(arguments[i].getOpcode(Opcodes.ISTORE), variable));
      reload.insert(new VarInsnNode(arguments[i].getOpcode(Opcodes.ILOAD), variable));
    }
    if (receiver != null) {
      int id = ProbeSite.register(receiver);
      before.add(copyFromUnder(reload.size() > 0 ? 0 : slots));
      if (library) {
        int variable = variable(1);
        before.add(
            Bytecode.of(new InsnNode(Opcodes.DUP), new VarInsnNode(Opcodes.ASTORE, variable)));
        after.add(new VarInsnNode(Opcodes.ALOAD, variable));
        after.add(probe("leave", id));
      }
      before.add(probe(probe, id));
    }
    before.add(reload);
    insertions.add(new Insertion(call, before, after));
  }

  /** Copies to the top of the stack the reference that lies under this many slots. */
  private static InsnList copyFromUnder(int slots) {
    return switch (slots) {
      case 0 -> Bytecode.of(new InsnNode(Opcodes.DUP));
      case 1 -> Bytecode.of(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP));
      default ->
          Bytecode.of(
              new InsnNode(Opcodes.DUP2_X1),
              new InsnNode(Opcodes.POP2),
              new InsnNode(Opcodes.DUP_X2));
    };
  }

  private static InsnList probe(String name, int id) {
    return Bytecode.of(push(id), call(Probes.class, name, "(Ljava/lang/Object;I)V"));
  }

  private ProbeSite access(String type, @Nullable String field, Use use, String name) {
    FieldRef fieldRef =
        fieldRefs.computeIfAbsent(
            field == null ? type : type + '.' + field,
            key -> new FieldRef(type.replace('/', '.'), field));
    ProbeSite probe = new ProbeSite(fieldRef, use, where, line, name);
    probe.beforeOwnRelease = beforeOwnRelease;
    return probe;
  }

  private int variable(int size) {
    nextVariable += size;
    variables = Math.max(variables, nextVariable);
    return nextVariable - size;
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
      if (isLibrary(type)) {
        return type;
      }
      for (MethodNode declared : matcher.files.methodsOf(type)) {
        if (declared.name.equals(call.name) && declared.desc.equals(call.desc)) {
          return type;
        }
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

  private boolean fits() {
    int added = 0;
    for (Insertion insertion : insertions) {
      added += insertion.before().size() + insertion.after().size();
    }
    // Few instructions take more than four bytes, and this spares most methods the measuring.
    if (added == 0 || 8 * (method.instructions.size() + added) < MAX_COMPILED) {
      return true;
    }
    CodeSizeEvaluator size = new CodeSizeEvaluator(null);
    method.instructions.accept(size);
    int limit = size.getMinSize() > MAX_COMPILED ? MAX_CODE : MAX_COMPILED;
    for (Insertion insertion : insertions) {
      insertion.before().accept(size);
      insertion.after().accept(size);
    }
    return (limit == MAX_CODE ? size.getMaxSize() : size.getMinSize() + MAX_COMPILED / 20) <= limit;
  }
}
