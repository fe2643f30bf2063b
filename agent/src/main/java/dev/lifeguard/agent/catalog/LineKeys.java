package dev.lifeguard.agent.catalog;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Identifies the lines of a method by what they say, not by where they are, so that a line is
 * recognised after the lines around it have been edited.
 *
 * <p>A line is identified by the names on it. If other lines of the method have the same names, the
 * conditions around it are added, and then its constants and the uses of its variables. Lines that
 * are still alike are numbered. A method's overloads count as one method, and so do its lambdas.
 */
public final class LineKeys {
  private final Map<String, SourceLine> lines = new LinkedHashMap<>();
  private final Map<SourceLine, long[]> hashes = new HashMap<>();

  public LineKeys(byte[] classFile, String methodName) {
    ClassNode type = new ClassNode();
    new ClassReader(classFile).accept(type, ClassReader.SKIP_FRAMES);
    String wanted = Site.withoutLambdaNumber(methodName);
    for (MethodNode method : type.methods) {
      if (Site.withoutLambdaNumber(method.name).equals(wanted)
          && (method.access & Opcodes.ACC_BRIDGE) == 0) {
        read(type, method);
      }
    }
    for (SourceLine line : lines.values()) {
      hashes.put(line, line.hashes());
    }
  }

  /**
   * The keys that identify a line, or none if the method has no such line. The first depends least
   * on other lines. The later ones still match if a line with the same names is added or removed.
   */
  public List<String> of(String methodName, int lineNumber) {
    SourceLine line = lines.get(methodName + ' ' + lineNumber);
    List<String> keys = new ArrayList<>();
    long[] own = hashes.get(line);
    if (own != null) {
      int identical = alike(own, own.length - 1).size();
      for (int detail = 0; detail < own.length; detail++) {
        List<SourceLine> alike = alike(own, detail);
        if (alike.size() == identical) {
          keys.add(own[detail] + " " + alike.indexOf(line) + '/' + identical);
        }
      }
    }
    return keys;
  }

  private List<SourceLine> alike(long[] own, int detail) {
    List<SourceLine> alike = new ArrayList<>();
    for (SourceLine line : lines.values()) {
      long[] other = hashes.get(line);
      if (other != null && other[detail] == own[detail]) {
        alike.add(line);
      }
    }
    return alike;
  }

  private void read(ClassNode type, MethodNode method) {
    SourceMap sourceMap = SourceMap.parse(type.sourceDebug);
    Map<Integer, SourceLine.Variable> variables = new HashMap<>();
    Map<JumpInsnNode, SourceLine> openJumps = new LinkedHashMap<>();
    Map<LabelNode, String> cases = new HashMap<>();
    InsnList code = method.instructions;
    SourceLine line = null;
    String switchCase = "";
    for (AbstractInsnNode instruction : code) {
      if (instruction instanceof LabelNode label) {
        openJumps.keySet().removeIf(jump -> jump.label == label);
        switchCase = cases.getOrDefault(label, switchCase);
      } else if (instruction instanceof LineNumberNode start) {
        int number = sourceMap.find(type.sourceFile, start.line).line();
        line = lines.computeIfAbsent(method.name + ' ' + number, unused -> new SourceLine());
        line.branches.add(method.desc + switchCase);
        line.conditions.addAll(openJumps.values());
      } else if (line != null) {
        line.addOperandsOf(instruction);
        addCases(instruction, cases);
        if (instruction instanceof VarInsnNode access) {
          addVariable(method, access, line, variables);
        } else if (instruction instanceof JumpInsnNode jump
            && jump.getOpcode() != Opcodes.GOTO
            && code.indexOf(jump.label) > code.indexOf(jump)) {
          openJumps.put(jump, line);
        }
      }
    }
  }

  private static void addCases(AbstractInsnNode instruction, Map<LabelNode, String> cases) {
    if (instruction instanceof TableSwitchInsnNode table) {
      for (int i = 0; i < table.labels.size(); i++) {
        cases.put(table.labels.get(i), "case " + (table.min + i));
      }
      cases.put(table.dflt, "");
    } else if (instruction instanceof LookupSwitchInsnNode lookup) {
      for (int i = 0; i < lookup.labels.size(); i++) {
        cases.put(lookup.labels.get(i), "case " + lookup.keys.get(i));
      }
      cases.put(lookup.dflt, "");
    }
  }

  private static void addVariable(
      MethodNode method,
      VarInsnNode access,
      SourceLine line,
      Map<Integer, SourceLine.Variable> variables) {
    boolean assigns = access.getOpcode() == Opcodes.ASTORE;
    boolean isThis = access.var == 0 && (method.access & Opcodes.ACC_STATIC) == 0;
    if (isThis || !(assigns || access.getOpcode() == Opcodes.ALOAD)) {
      return;
    }
    if (assigns) {
      variables.remove(access.var);
    }
    SourceLine.Variable variable =
        variables.computeIfAbsent(access.var, unused -> new SourceLine.Variable());
    variable.lines.add(line);
    (assigns ? line.assigned : line.read).add(variable);
    String name = nameOf(method, access);
    if (name != null) {
      line.names.add(name);
    }
  }

  /** Null if the class was compiled without the names of local variables. */
  private static @Nullable String nameOf(MethodNode method, VarInsnNode access) {
    // A variable's scope starts just after its first assignment.
    int next = method.instructions.indexOf(access) + 1;
    for (LocalVariableNode local : method.localVariables) {
      if (local.index == access.var
          && method.instructions.indexOf(local.start) <= next
          && next <= method.instructions.indexOf(local.end)) {
        return local.name;
      }
    }
    return null;
  }
}
