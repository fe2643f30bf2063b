package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.ledger.Hooks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Clears the thread's site when a call throws. The callee may never have run to take it (a null
 * receiver, a failed class initialisation, a stack overflow), and a later call that passes no site
 * would get that one.
 *
 * <p>Each call gets an exception handler that clears the site and throws again, so a call that
 * returns costs nothing more. The handlers come after the method's code.
 */
final class SiteCleanup {
  private final ClassNode owner;
  private final MethodNode method;
  private final boolean needsFrames;
  private final boolean inConstructor;
  private final List<TryCatchBlockNode> ownHandlers;

  /** The hook that sets the site. */
  private final Class<?> hooks;

  private final String setter;

  private SiteCleanup(ClassNode owner, MethodNode method, Class<?> hooks, String setter) {
    this.hooks = hooks;
    this.setter = setter;
    this.owner = owner;
    this.method = method;
    needsFrames = Bytecode.hasFrames(owner) && !hasSubroutine(method);
    inConstructor = method.name.equals("<init>");
    ownHandlers = new ArrayList<>(method.tryCatchBlocks);
  }

  /** The method's frames must be expanded. */
  static void addTo(ClassNode owner, MethodNode method, List<MethodInsnNode> calls) {
    addTo(owner, method, calls, Hooks.class, "pass");
  }

  static void addTo(
      ClassNode owner,
      MethodNode method,
      List<MethodInsnNode> calls,
      Class<?> hooks,
      String setter) {
    if (!calls.isEmpty()) {
      new SiteCleanup(owner, method, hooks, setter).guard(calls);
    }
  }

  static InsnList clearSite() {
    return Bytecode.of(new InsnNode(Opcodes.ICONST_0), Bytecode.call(Hooks.class, "pass", "(I)V"));
  }

  private void guard(List<MethodInsnNode> calls) {
    // All are looked up first, since each change to the code makes ASM number it again.
    Map<AbstractInsnNode, List<TryCatchBlockNode>> enclosing = new HashMap<>();
    for (MethodInsnNode call : calls) {
      enclosing.put(call, handlersAround(call));
    }
    Map<AbstractInsnNode, List<Object>> locals =
        needsFrames && (inConstructor || !ownHandlers.isEmpty()) ? localsAt(enclosing) : Map.of();
    LabelNode shared = null;
    for (MethodInsnNode call : calls) {
      List<TryCatchBlockNode> outer = enclosing.getOrDefault(call, List.of());
      List<Object> types = locals.getOrDefault(call, List.of());
      if (outer.isEmpty() && !inConstructor) {
        shared = shared == null ? appendHandler(outer, List.of()) : shared;
        cover(call, shared);
      } else if (canBeCovered(call, types)) {
        cover(call, appendHandler(outer, types));
      }
    }
  }

  /** The verifier allows no handler around {@code super(...)}. */
  private boolean canBeCovered(MethodInsnNode call, List<Object> locals) {
    for (Object type : locals) {
      if (type instanceof Label) {
        // A variable holds an object that is still under construction.
        return false;
      }
    }
    boolean mayBeBeforeSuper = !needsFrames || locals.contains(Opcodes.UNINITIALIZED_THIS);
    return !(inConstructor && call.name.equals("<init>") && mayBeBeforeSuper);
  }

  private void cover(MethodInsnNode call, LabelNode handler) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    method.instructions.insertBefore(call, start);
    method.instructions.insert(call, end);
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
  }

  /** What the new handler throws goes to {@code outer}, as it would have from the call. */
  private LabelNode appendHandler(List<TryCatchBlockNode> outer, List<Object> locals) {
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    InsnList code = method.instructions;
    code.add(start);
    if (needsFrames) {
      Object[] stack = {"java/lang/Throwable"};
      code.add(new FrameNode(Opcodes.F_NEW, locals.size(), locals.toArray(), 1, stack));
    }
    code.add(Bytecode.of(new InsnNode(Opcodes.ICONST_0), Bytecode.call(hooks, setter, "(I)V")));
    code.add(new InsnNode(Opcodes.ATHROW));
    code.add(end);
    for (TryCatchBlockNode block : outer) {
      method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, block.handler, block.type));
    }
    return start;
  }

  private List<TryCatchBlockNode> handlersAround(MethodInsnNode call) {
    InsnList code = method.instructions;
    List<TryCatchBlockNode> around = new ArrayList<>();
    for (TryCatchBlockNode block : ownHandlers) {
      int at = code.indexOf(call);
      if (code.indexOf(block.start) < at && at < code.indexOf(block.end)) {
        around.add(block);
      }
    }
    return around;
  }

  /** The types of the local variables at each call, as a stack map frame lists them. */
  private Map<AbstractInsnNode, List<Object>> localsAt(Map<AbstractInsnNode, ?> calls) {
    Map<AbstractInsnNode, List<Object>> found = new HashMap<>();
    AnalyzerAdapter types =
        new AnalyzerAdapter(owner.name, method.access, method.name, method.desc, null);
    for (AbstractInsnNode instruction : method.instructions) {
      if (calls.containsKey(instruction) && types.locals != null) {
        List<Object> locals = new ArrayList<>();
        for (int slot = 0; slot < types.locals.size(); ) {
          Object type = types.locals.get(slot);
          locals.add(type);
          slot += Bytecode.slotsOf(type);
        }
        found.put(instruction, locals);
      }
      instruction.accept(types);
    }
    return found;
  }

  private static boolean hasSubroutine(MethodNode method) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction.getOpcode() == Opcodes.JSR) {
        return true;
      }
    }
    return false;
  }
}
