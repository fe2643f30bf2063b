package dev.lifeguard.agent.weave.strict;

import static dev.lifeguard.agent.weave.strict.ProbeInserter.RECEIVER;
import static dev.lifeguard.agent.weave.strict.ProbeInserter.RESULT;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.ProbeSite.Use;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.MethodMatcher;
import dev.lifeguard.agent.weave.strict.ProbeInserter.Priority;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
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

  private final MethodMatcher matcher;
  private final ClassContext owner;
  private final MethodNode method;
  private final MethodContext context;
  private final ProbeInserter inserter;

  ProbeWeaving(
      MethodMatcher matcher, ClassContext owner, MethodNode method, MethodContext context) {
    this.matcher = matcher;
    this.owner = owner;
    this.method = method;
    this.context = context;
    inserter = new ProbeInserter(method);
  }

  void weave(CoverageNotes notes) {
    if (owner.type.name.startsWith(POOL_CORE) || (method.access & Opcodes.ACC_BRIDGE) != 0) {
      return;
    }
    boolean probesCalls = !owner.inLibrary && !context.isSyntheticAccessor();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode field) {
        probeField(field);
      } else if (instruction instanceof MethodInsnNode call && isObjectClone(call)) {
        add(
            call,
            RESULT,
            "cloned",
            context.site(call, null, owner.type.name, null, Use.CLONE, "clone"));
      } else if (instruction instanceof MethodInsnNode call && probesCalls) {
        probeCall(call);
      }
      context.passed(instruction);
    }
    if (context.callback) {
      inserter.addAtStart("use", ProbeSite.register(context.entrySite()));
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
    boolean uninitialised =
        writes && method.name.equals("<init>") && field.owner.equals(owner.type.name);
    if ((!writes && field.getOpcode() != Opcodes.GETFIELD)
        || uninitialised
        || ClassFiles.isJdk(field.owner)
        || field.name.startsWith("this$")
        || field.name.startsWith("val$")
        || !matcher.idleFlags(field.owner, field.name, field.desc).isEmpty()) {
      return;
    }
    ProbeSite probe =
        receiverSite(field, field.owner, field.name, writes ? Use.WRITE : Use.READ, field.name);
    String hook = "read";
    if (writes) {
      // What a pool's override writes before it calls its superclass is a reset too.
      boolean resets = owner.isPoolMethod(method) && !owner.has(method, Role.ACQUIRE);
      // A pooled object that is a pool itself, such as an emitter, keeps its own idle objects.
      boolean poolState = probe.depthFromThis == 0 && owner.declaresInstanceAcquire;
      probe.kept |=
          resets
              || poolState
              || FieldUseAnalysis.storesBuffer(field)
              || FieldUseAnalysis.isDirtyFlag(field);
      boolean forCaller =
          (owner.inLibrary || context.where.accessor) && !probe.kept && probe.lazyGuard == null;
      hook = !forCaller ? "write" : probe.depthFromThis == 1 ? "writeInSetter" : "writeForCaller";
    } else {
      probe.incidental = FieldUseAnalysis.isIncidental(method, field, owner.inLibrary);
      probe.startsUpdate = FieldUseAnalysis.startsUpdate(field);
    }
    inserter.add(field, RECEIVER, hook, ProbeSite.register(probe), Priority.FIELD);
  }

  private void probeCall(MethodInsnNode call) {
    boolean hasReceiver =
        call.getOpcode() != Opcodes.INVOKESPECIAL && call.getOpcode() != Opcodes.INVOKESTATIC;
    if (ClassFiles.isJdk(call.owner)) {
      if (hasReceiver && isCollection(call.owner)) {
        probeCollection(call);
      }
      return;
    }
    if (call.name.startsWith("access$") && call.desc.startsWith("(L" + call.owner + ';')) {
      add(call, 0, "enter", argumentSite(call, 0, call.owner, Use.QUERY));
      return;
    }
    String declarer = owner.declarerOf(call);
    if (declarer.startsWith(POOL_CORE)) {
      return;
    }
    boolean library = owner.isLibrary(declarer);
    if (hasReceiver) {
      probeReceiver(call, library);
    }
    probeArguments(call, library);
  }

  private void probeReceiver(MethodInsnNode call, boolean library) {
    if (library && isCollection(call.owner) && FieldUseAnalysis.looksUp(call)) {
      // A hash table finds its contents without reading the size, the field that is tracked.
      add(call, RECEIVER, "read", receiverSite(call, call.owner, "size", Use.READ, "size"));
    }
    // A test for idleness is no fault, and a second release is another kind of fault.
    boolean query =
        call.desc.equals("()Z") || !matcher.match(call.owner, call.name, call.desc, true).isEmpty();
    ProbeSite probe = receiverSite(call, call.owner, null, query ? Use.QUERY : Use.CALL, call.name);
    probe.incidental =
        probe.comparesCache
            || MethodNames.replaces(call.name)
            || FieldUseAnalysis.guardsClear(call);
    probe.disposes = MethodNames.disposes(call.name);
    boolean tracked =
        library
            || probe.afterPoolRelease
            || probe.comparesCache
            || MethodNames.propertyOfSetter(call.name) != null;
    boolean forwards = context.where.accessor && probe.depthFromThis == 1 && probe.incidental;
    add(call, RECEIVER, !tracked ? "use" : forwards ? "enterInSetter" : "enter", probe);
  }

  /**
   * The JDK's classes are not woven, so a call is probed as a read or write of the collection's
   * size.
   */
  private void probeCollection(MethodInsnNode call) {
    boolean adds = MethodNames.adds(call.name) || FieldUseAnalysis.updatesEntry(call);
    boolean writes = !adds && (MethodNames.replaces(call.name) || call.name.startsWith("retain"));
    if (adds || writes) {
      probeArguments(call, false);
      ProbeSite write =
          receiverSite(call, call.owner, null, adds ? Use.APPEND : Use.WRITE, call.name);
      add(call, RECEIVER, adds ? "append" : "write", write);
    }
    if (!writes && (!adds || FieldUseAnalysis.looksUp(call))) {
      ProbeSite read = receiverSite(call, call.owner, null, Use.READ, call.name);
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
    boolean records = context.recordsUses && !call.owner.startsWith(KOTLIN_INTRINSICS);
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].getSort() != Type.OBJECT) {
        continue;
      }
      String type = arguments[i].getInternalName();
      boolean untyped = type.equals("java/lang/Object");
      if (library && !ClassFiles.isJdk(type) && owner.isLibrary(type)) {
        add(call, i, "use", argumentSite(call, i, type, Use.PASS));
      } else if (records && (untyped || !ClassFiles.isJdk(type))) {
        int id = ProbeSite.register(argumentSite(call, i, type, Use.PASS));
        inserter.add(call, i, untyped ? "passUntyped" : "pass", id, Priority.LAST_USE);
      }
    }
  }

  private ProbeSite receiverSite(
      AbstractInsnNode at, String type, @Nullable String field, Use use, String name) {
    AbstractInsnNode object = owner.inLibrary ? null : Instructions.receiver(at);
    return context.site(at, object, type, field, use, name);
  }

  private ProbeSite argumentSite(MethodInsnNode call, int index, String type, Use use) {
    AbstractInsnNode object =
        Instructions.operand(call, Type.getArgumentCount(call.desc) - 1 - index);
    return context.site(call, object, type, null, use, call.name);
  }

  private void add(MethodInsnNode call, int operand, String hook, ProbeSite probe) {
    inserter.add(call, operand, hook, ProbeSite.register(probe), Priority.CALL);
  }

  private static boolean isObjectClone(MethodInsnNode call) {
    return call.getOpcode() == Opcodes.INVOKESPECIAL
        && call.owner.equals("java/lang/Object")
        && call.name.equals("clone");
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
