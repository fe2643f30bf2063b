package dev.lifeguard.agent.weave.strict;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.ledger.strict.FieldReader;
import dev.lifeguard.agent.weave.ClassFiles;
import dev.lifeguard.agent.weave.Match;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What the code of hand-written pools has shown of how they treat their objects' fields. */
final class PoolFieldFacts {
  private final Set<String> setByAcquire = ConcurrentHashMap.newKeySet();
  private final Set<String> setByRelease = ConcurrentHashMap.newKeySet();
  private final Set<String> searched = ConcurrentHashMap.newKeySet();

  /** Fields into which a pool puts objects that it did not make. */
  private final Set<String> sharedFields = ConcurrentHashMap.newKeySet();

  /** Learns from one of a pool's own methods, in the class {@code owner}. */
  void analyse(
      Match match,
      String owner,
      MethodNode method,
      ClassFiles files,
      AllocationAnalysis allocations) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (!(instruction instanceof FieldInsnNode field)) {
        continue;
      }
      boolean writes = field.getOpcode() == Opcodes.PUTFIELD;
      boolean acquires = match.role() == Role.ACQUIRE;
      String flag = key(match.pool(), field.name);
      if (writes && field.desc.charAt(0) == 'L' && !allocations.storesNew(field)) {
        for (String type : files.lineage(field.owner)) {
          sharedFields.add(type + '.' + field.name);
        }
      } else if (writes && field.desc.equals("Z") && (acquires || match.role() == Role.RELEASE)) {
        (acquires ? setByAcquire : setByRelease).add(flag);
      } else if (acquires && field.desc.equals("Z") && isSearch(field, owner)) {
        searched.add(flag);
        match.pool().type.searchesByFlag = true;
      }
    }
  }

  /** Whether the pool keeps this field to say if an object is idle. */
  boolean isIdleFlag(PoolCatalog.RegisteredPool pool, String field) {
    IdleFlag described = pool.description.idleWhen();
    String flag = key(pool, field);
    return (described != null && described.field().equals(field))
        || searched.contains(flag)
        || (setByAcquire.contains(flag) && setByRelease.contains(flag));
  }

  List<FieldReader.Declared> withoutSharedParts(String type, List<FieldReader.Declared> fields) {
    List<FieldReader.Declared> result = new ArrayList<>(fields);
    result.replaceAll(
        field ->
            sharedFields.contains(type + '.' + field.name())
                ? new FieldReader.Declared(field.name(), field.sort(), field.isPublic(), false)
                : field);
    return result;
  }

  private static boolean isSearch(FieldInsnNode read, String owner) {
    return read.getOpcode() == Opcodes.GETFIELD && !read.owner.equals(owner);
  }

  private static String key(PoolCatalog.RegisteredPool pool, String field) {
    return pool.type.id + " " + field;
  }
}
