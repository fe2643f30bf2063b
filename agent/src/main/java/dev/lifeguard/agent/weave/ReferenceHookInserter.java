package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.weave.Bytecode.push;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.ReferenceCount.Action;
import dev.lifeguard.agent.describe.ReferenceCount.Member;
import dev.lifeguard.agent.ledger.objects.PooledClass;
import dev.lifeguard.agent.ledger.references.ReferenceHooks;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Inserts the calls to {@link ReferenceHooks} into one method of a class that keeps counts. */
final class ReferenceHookInserter {
  private static final String OBJECT = "Ljava/lang/Object;";
  private static final int EXTRA_STACK = 5;

  private final ReferenceMatcher matcher;
  private final SiteRegistry sites;
  private final ClassNode owner;
  private final MethodNode method;
  private final InsnList code;

  ReferenceHookInserter(
      ReferenceMatcher matcher, SiteRegistry sites, ClassNode owner, MethodNode method) {
    this.matcher = matcher;
    this.sites = sites;
    this.owner = owner;
    this.method = method;
    code = method.instructions;
  }

  /** Returns whether the method has changed. */
  boolean insert(List<Member> declared) {
    int before = code.size();
    for (Member member : declared) {
      if (member.action() == Action.SIZE) {
        watchSize(member.name());
      } else if (member.matches(method.name, method.desc)) {
        int size = code.size();
        boolean forwards = forwards(member, declared);
        if (!forwards) {
          insert(member.action());
        }
        if (forwards || code.size() > size) {
          matcher.pool.wovenMembers.add(member);
        }
      }
    }
    boolean changed = code.size() > before;
    method.maxStack += changed ? EXTRA_STACK : 0;
    return changed;
  }

  private void insert(Action action) {
    if (action == Action.ACQUIRE && MethodMatcher.isObject(Type.getReturnType(method.desc))) {
      acquireResult();
    } else if ((method.access & Opcodes.ACC_STATIC) == 0) {
      switch (action) {
        case ACQUIRE -> acquireThis("acquired");
        case CREATE -> acquireThis("created");
        case SET ->
            atStart(
                thisAndState(),
                amount(),
                push(matcher.pool.type.id),
                ownSite(),
                hook("setting", 2, "III"));
        case CONSTANT -> atStart(Bytecode.of(load(1)), hook("makingConstant", 1, ""));
        case RETAIN -> atStart(thisAndState(), amount(), hook("retaining", 2, "I"));
        case RELEASE -> atStart(thisAndState(), amount(), ownSite(), hook("releasing", 2, "II"));
        case RETAIN_VIEW -> atStart(Bytecode.of(load(0)), hook("retainingView", 1, ""));
        case RELEASE_VIEW -> atStart(Bytecode.of(load(0)), hook("releasingView", 1, ""));
        case ADOPT -> adoptArgument();
        case OWNER -> markOwnersCalls();
        case CHECK -> reportThrows();
        default -> {}
      }
    }
  }

  /** Whether it leaves the work to another method with the same action, as an overload does. */
  private boolean forwards(Member own, List<Member> declared) {
    if (!own.changesCount()) {
      return false;
    }
    for (AbstractInsnNode instruction : code) {
      // A release that calls itself is releasing the parts of its object.
      if (instruction instanceof MethodInsnNode call
          && call.owner.equals(owner.name)
          && !(call.name.equals(method.name) && call.desc.equals(method.desc))) {
        for (Member member : declared) {
          if (member.action() == own.action() && member.matches(call.name, call.desc)) {

            return true;
          }
        }
      }
    }
    return false;
  }

  private void acquireResult() {
    for (AbstractInsnNode exit : code.toArray()) {
      if (exit.getOpcode() == Opcodes.ARETURN) {
        acquire(
            exit, Bytecode.of(new InsnNode(Opcodes.DUP), new InsnNode(Opcodes.DUP)), "acquired");
      }
    }
  }

  private void acquireThis(String hook) {
    for (AbstractInsnNode exit : code.toArray()) {
      if (exit.getOpcode() >= Opcodes.IRETURN && exit.getOpcode() <= Opcodes.RETURN) {
        acquire(exit, thisAndState(), hook);
      }
    }
  }

  private void acquire(AbstractInsnNode exit, InsnList objectAndState, String hook) {
    objectAndState.add(Bytecode.of(push(matcher.pool.type.id), ownSite(), hook(hook, 2, "II")));
    code.insertBefore(exit, objectAndState);
  }

  private void adoptArgument() {
    Type[] arguments = Type.getArgumentTypes(method.desc);
    if (arguments.length > 0 && MethodMatcher.isObject(arguments[0])) {
      atStart(Bytecode.of(load(0), load(1)), hook("adopting", 2, ""));
    }
  }

  private void markOwnersCalls() {
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof MethodInsnNode call
          && (call.name.equals("retain") || call.name.equals("release"))) {
        code.insertBefore(call, hook("beginOwnersCall", 0, ""));
        code.insert(call, hook("endOwnersCall", 0, ""));
      }
    }
  }

  /** A check that passes costs nothing more than before. */
  private void reportThrows() {
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction.getOpcode() == Opcodes.ATHROW) {
        code.insertBefore(instruction, Bytecode.of(load(0), hook("refusing", 1, "")));
      }
    }
  }

  /** A constructor may not pass its object on yet. The size is read when the object is acquired. */
  private void watchSize(String field) {
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof FieldInsnNode write
          && write.getOpcode() == Opcodes.PUTFIELD
          && write.owner.equals(owner.name)
          && write.name.equals(field)
          && write.desc.equals("I")
          && !method.name.equals("<init>")) {
        code.insertBefore(write, Bytecode.of(new InsnNode(Opcodes.DUP2), hook("resized", 1, "I")));
      }
    }
  }

  private void atStart(InsnList first, AbstractInsnNode... rest) {
    first.add(Bytecode.of(rest));
    code.insert(first);
  }

  private InsnList thisAndState() {
    InsnList both = Bytecode.of(load(0), load(0));
    for (FieldNode field : owner.fields) {
      if (field.name.equals(PooledClass.STATE_FIELD)) {
        both.add(new FieldInsnNode(Opcodes.GETFIELD, owner.name, field.name, field.desc));
      }
    }
    return both;
  }

  private AbstractInsnNode amount() {
    return method.desc.startsWith("(I)") ? new VarInsnNode(Opcodes.ILOAD, 1) : push(1);
  }

  private AbstractInsnNode ownSite() {
    String className = owner.name.replace('/', '.');
    return push(
        sites.idOf(
            className, method.name, owner.sourceFile, Bytecode.firstLine(method), method.name));
  }

  private static AbstractInsnNode load(int variable) {
    return new VarInsnNode(Opcodes.ALOAD, variable);
  }

  /** A hook whose parameters are some objects, and then {@code ints}. */
  static AbstractInsnNode hook(String name, int objects, String ints) {
    return Bytecode.call(ReferenceHooks.class, name, '(' + OBJECT.repeat(objects) + ints + ")V");
  }
}
