package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.text.Fnv;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * What one line of source code says, as far as its bytecode tells. Baselines store hashes of this,
 * so a change in what goes into them makes accepted findings new.
 */
final class SourceLine {
  /** The lines that use one value of a local variable, from its assignment to the next. */
  static final class Variable {
    final Set<SourceLine> lines = new HashSet<>();
    private long hash;

    /** A sum, so that the order of the lines does not matter. */
    private long hash() {
      if (hash == 0) {
        for (SourceLine line : lines) {
          hash += Fnv.hash(line.namesAndConditions() + line.constants);
        }
      }
      return hash;
    }
  }

  /** The methods, fields, classes and local variables that it names. */
  final Set<String> names = new LinkedHashSet<>();

  /** The lines whose conditional jumps can skip it. */
  final Set<SourceLine> conditions = new LinkedHashSet<>();

  /** The overloads and switch cases that it is in. */
  final Set<String> branches = new LinkedHashSet<>();

  final Set<Variable> assigned = new HashSet<>();
  final Set<Variable> read = new HashSet<>();
  private final Set<String> constants = new LinkedHashSet<>();

  void addOperandsOf(AbstractInsnNode instruction) {
    if (instruction instanceof MethodInsnNode call) {
      addMember(call.owner, call.name);
    } else if (instruction instanceof FieldInsnNode field) {
      addMember(field.owner, field.name);
    } else if (instruction instanceof TypeInsnNode type) {
      addMember(type.desc, "");
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle target) {
          addMember(target.getOwner(), target.getName());
        }
      }
    } else if (instruction instanceof LdcInsnNode constant) {
      constants.add(constant.cst.toString());
    } else if (instruction instanceof IntInsnNode constant) {
      constants.add(Integer.toString(constant.operand));
    } else if (instruction instanceof InsnNode || instruction instanceof JumpInsnNode) {
      // Small constants, operators and comparisons have an opcode each.
      constants.add("#" + instruction.getOpcode());
    }
  }

  /** Three hashes of the line. Each covers what the one before does, and more. */
  long[] hashes() {
    String withConditions = namesAndConditions();
    long uses = 0;
    for (Variable variable : assigned.isEmpty() ? read : assigned) {
      uses += variable.hash();
    }
    return new long[] {
      Fnv.hash(names.toString()),
      Fnv.hash(withConditions),
      Fnv.hash(withConditions + constants + uses)
    };
  }

  private String namesAndConditions() {
    StringBuilder text = new StringBuilder().append(names).append(branches);
    for (SourceLine condition : conditions) {
      text.append(condition.names).append(condition.constants);
    }
    return text.toString();
  }

  /** Leaves out the numbers that compilers give to lambdas, accessors and anonymous classes. */
  private void addMember(String owner, String name) {
    names.add((owner + '.' + name).replaceAll("([$-])\\d+", "$1"));
  }
}
