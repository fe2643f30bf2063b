package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.weave.Bytecode.push;
import static dev.lifeguard.agent.weave.ReferenceHookInserter.hook;

import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.describe.ReferenceCount.Action;
import dev.lifeguard.agent.ledger.references.ReferenceHooks;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Makes one of the game's methods tell the ledger its lines that deal with counted objects. */
final class ReferenceSiteInserter {
  private static final int EXTRA_STACK = 2;

  private final ReferenceMatcher matcher;
  private final SiteRegistry sites;
  private final ClassNode owner;
  private final MethodNode method;
  private final InsnList code;

  ReferenceSiteInserter(
      ReferenceMatcher matcher, SiteRegistry sites, ClassNode owner, MethodNode method) {
    this.matcher = matcher;
    this.sites = sites;
    this.owner = owner;
    this.method = method;
    code = method.instructions;
  }

  /** Returns whether the method has changed. */
  boolean insert() {
    int before = code.size();
    if (!matcher.isPassedThrough(owner.name, method.name, method.desc)) {
      markCalls();
    }
    if ((method.access & Opcodes.ACC_STATIC) == 0
        && matcher.isHandler(owner.name, method.name, method.desc)) {
      AbstractInsnNode site = site(Bytecode.firstLine(method), method.name);
      code.insert(Bytecode.of(new VarInsnNode(Opcodes.ALOAD, 2), site, hook("handling", 1, "I")));
    }
    boolean changed = code.size() > before;
    method.maxStack += changed ? EXTRA_STACK : 0;
    return changed;
  }

  private void markCalls() {
    List<MethodInsnNode> withSite = new ArrayList<>();
    int line = 0;
    for (AbstractInsnNode instruction : code.toArray()) {
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction instanceof MethodInsnNode call) {
        Action action = matcher.actionOfCall(call.owner, call.name, call.desc);
        if (action == Action.FACADE) {
          code.insertBefore(call, Bytecode.of(site(line, call.name), hook("setSite", 0, "I")));
          code.insert(call, Bytecode.of(push(0), hook("setSite", 0, "I")));
          withSite.add(call);
        } else if (action == Action.CONSUMER) {
          InsnList pass = copyFirstArgument(call);
          pass.add(Bytecode.of(site(line, call.name), hook("passing", 1, "I")));
          code.insertBefore(call, pass);
        }
      }
    }
    SiteCleanup.addTo(owner, method, withSite, ReferenceHooks.class, "setSite");
  }

  private static InsnList copyFirstArgument(MethodInsnNode call) {
    return Type.getArgumentCount(call.desc) == 1
        ? Bytecode.of(new InsnNode(Opcodes.DUP))
        : Bytecode.of(new InsnNode(Opcodes.DUP2), new InsnNode(Opcodes.POP));
  }

  private AbstractInsnNode site(int line, String callee) {
    SourceMap.Place place = SourceMap.parse(owner.sourceDebug).find(owner.sourceFile, line);
    String className = owner.name.replace('/', '.');
    return push(sites.idOf(className, method.name, place.file(), place.line(), callee));
  }
}
