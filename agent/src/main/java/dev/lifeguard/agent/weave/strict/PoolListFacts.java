package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.Match;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The lists that hand-written pools search, and the lines at which a pool's class hands a list or
 * its elements to a library or an interface. The two are joined on request, since a subclass is
 * woven before its superclass.
 */
final class PoolListFacts {
  private final Map<PoolType, Set<String>> searchedFields = new ConcurrentHashMap<>();

  /** By {@link LoaderFacts#lineKey}. */
  private final Map<String, Set<String>> handedFields = new ConcurrentHashMap<>();

  boolean handsOnList(PoolType pool, String lineKey) {
    return !Collections.disjoint(
        searchedFields.getOrDefault(pool, Set.of()), handedFields.getOrDefault(lineKey, Set.of()));
  }

  void analyse(ClassContext owner, PoolCatalog pools) {
    if (owner.inLibrary || !isOrExtendsPool(owner, pools)) {
      return;
    }
    for (MethodNode method : owner.type.methods) {
      findHandedFields(owner, method);
      for (Match match : owner.matchesOf(method)) {
        if (match.role() == Role.ACQUIRE) {
          Set<String> fields =
              searchedFields.computeIfAbsent(
                  match.pool().type, unused -> ConcurrentHashMap.newKeySet());
          findSearchedFields(owner, method, fields, new HashSet<>());
        }
      }
    }
  }

  private static boolean isOrExtendsPool(ClassContext owner, PoolCatalog pools) {
    for (String ancestor : owner.files.lineage(owner.type.name)) {
      if (!owner.isLibrary(ancestor) && !pools.poolsOfClass(ancestor).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** A list that the acquire only adds to holds the objects in use, so an idle one is a fault. */
  private static void findSearchedFields(
      ClassContext owner, MethodNode method, Set<String> fields, Set<MethodNode> visited) {
    if (!visited.add(method)) {
      return;
    }
    Set<FieldInsnNode> reads = new HashSet<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof FieldInsnNode read && readsOwnReference(owner, read)) {
        reads.add(read);
      } else if (instruction instanceof MethodInsnNode call) {
        if (FieldUseAnalysis.addsToCollection(call)
            && Instructions.receiver(call) instanceof FieldInsnNode list) {
          reads.remove(list);
        }
        for (MethodNode callee : owner.type.methods) {
          if (call.owner.equals(owner.type.name)
              && call.name.equals(callee.name)
              && call.desc.equals(callee.desc)) {
            findSearchedFields(owner, callee, fields, visited);
          }
        }
      }
    }
    for (FieldInsnNode read : reads) {
      if (!FieldUseAnalysis.onlyCounts(read)) {
        fields.add(read.name);
      }
    }
  }

  /** What is got from a field's value, such as an element or a stream, stands for that field. */
  private void findHandedFields(ClassContext owner, MethodNode method) {
    Map<@Nullable AbstractInsnNode, @Nullable String> ofValue = new HashMap<>();
    Map<Integer, @Nullable String> ofVariable = new HashMap<>();
    int line = 0;
    for (AbstractInsnNode instruction : method.instructions) {
      int opcode = instruction.getOpcode();
      if (instruction instanceof LineNumberNode number) {
        line = number.line;
      } else if (instruction instanceof FieldInsnNode read && readsOwnReference(owner, read)) {
        ofValue.put(read, read.name);
      } else if (opcode == Opcodes.AALOAD) {
        ofValue.put(instruction, ofValue.get(Instructions.operand(instruction, 1)));
      } else if (instruction instanceof VarInsnNode load && opcode == Opcodes.ALOAD) {
        ofValue.put(load, ofVariable.get(load.var));
      } else if (instruction instanceof VarInsnNode store && opcode == Opcodes.ASTORE) {
        ofVariable.put(store.var, ofValue.get(Instructions.operand(store, 0)));
      } else if (instruction instanceof MethodInsnNode call) {
        boolean library = ClassFiles.isJdk(call.owner) || owner.isLibrary(call.owner);
        int operands =
            Type.getArgumentCount(call.desc) + (library && opcode != Opcodes.INVOKESTATIC ? 1 : 0);
        for (int i = 0; i < operands && (library || opcode == Opcodes.INVOKEINTERFACE); i++) {
          String field = ofValue.get(Instructions.operand(call, i));
          if (field != null) {
            ofValue.put(call, field);
            handedFields
                .computeIfAbsent(
                    LoaderFacts.lineKey(owner.type.name, method.name, line),
                    unused -> ConcurrentHashMap.newKeySet())
                .add(field);
          }
        }
      }
    }
  }

  private static boolean readsOwnReference(ClassContext owner, FieldInsnNode field) {
    return (field.getOpcode() == Opcodes.GETFIELD || field.getOpcode() == Opcodes.GETSTATIC)
        && field.owner.equals(owner.type.name)
        && field.desc.length() > 1;
  }
}
