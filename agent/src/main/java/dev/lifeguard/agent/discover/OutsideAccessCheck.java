package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Applies {@link UntrackedAccessCheck} to a class outside a pool's nest that uses its fields. */
public final class OutsideAccessCheck {
  private OutsideAccessCheck() {}

  /** Why this class rules out verdicts on the pool, or null if it does not. */
  public static @Nullable String of(
      ClassReader reader, PoolDescription pool, ClassFileLookup classFiles) {
    for (String field : pool.openFields()) {
      String owner = field.substring(0, field.indexOf('#')).replace('.', '/');
      String name = field.substring(field.indexOf('#') + 1);
      Nest nest = CandidatePrefilter.usesField(reader, name) ? new Nest(reader, classFiles) : null;
      String reason = nest == null || nest.belongs(owner) ? null : search(nest, owner, name);
      if (reason != null) {
        return reason;
      }
    }
    return null;
  }

  private static @Nullable String search(Nest nest, String owner, String name) {
    MethodSummaries summaries = MethodSummaries.shallow(nest);
    for (NestMethod method : nest.ownMethods()) {
      Set<ValueSource> stores = new LinkedHashSet<>();
      for (AbstractInsnNode instruction : method.node.instructions) {
        if (instruction instanceof FieldInsnNode field
            && field.name.equals(name)
            && nest.classFiles.isA(field.owner, owner)) {
          boolean isStatic = field.getOpcode() <= Opcodes.PUTSTATIC;
          ValueSource store = ValueSource.field(field.owner, name, field.desc, isStatic);
          stores.add(store);
          if (field.desc.endsWith("Map;") || field.desc.endsWith("ThreadLocal;")) {
            stores.add(store.element());
          }
        }
      }
      String reason =
          stores.isEmpty()
              ? null
              : UntrackedAccessCheck.problemIn(summaries.of(method), stores, false);
      if (reason != null) {
        return reason;
      }
    }
    return null;
  }
}
