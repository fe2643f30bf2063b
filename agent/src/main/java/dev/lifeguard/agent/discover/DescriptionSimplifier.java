package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Leaves out of a description the parameters and positions that a reader can infer. */
public record DescriptionSimplifier(ClassFileLookup classes) {

  /** The same pool, with {@code withheld} as its reason for giving no verdicts. */
  public PoolDescription of(PoolDescription pool, @Nullable String withheld) {
    return new PoolDescription(
        pool.poolClass(),
        pool.operations().stream().map(this::of).toList(),
        pool.traits(),
        pool.methodTraits(),
        pool.idleField(),
        pool.maxField(),
        pool.bytesField(),
        pool.idleWhen(),
        pool.pooledTypes(),
        pool.registries(),
        pool.openFields(),
        withheld,
        pool.referenceCount());
  }

  private Operation of(Operation operation) {
    String descriptor = operation.descriptor();
    if (descriptor == null) {
      return operation;
    }
    return new Operation(
        operation.role(),
        operation.owner(),
        operation.name(),
        isOverloaded(operation, descriptor) ? descriptor : null,
        operation.subject() >= 0 && isEvident(operation, descriptor)
            ? Operation.AUTO
            : operation.subject());
  }

  /** An array or a collection would be taken for a batch, so such an object is pointed out. */
  private static boolean isEvident(Operation operation, String descriptor) {
    List<Type> objects =
        Arrays.stream(Type.getArgumentTypes(descriptor))
            .filter(t -> t.getSort() >= Type.ARRAY)
            .toList();
    return objects.size() == 1
        && (operation.role() == Role.RELEASE_EACH
            || !objects
                .get(0)
                .getDescriptor()
                .matches("\\[.*|Ljava/util/.*|.*/(Iterable|Array|Seq);"));
  }

  private boolean isOverloaded(Operation operation, String descriptor) {
    ClassReader reader = classes.read(operation.owner().replace('.', '/'));
    if (reader == null) {
      return true;
    }
    ClassNode owner = new ClassNode();
    reader.accept(owner, ClassReader.SKIP_CODE);
    return owner.methods.stream()
        .anyMatch(
            method -> method.name.equals(operation.name()) && !method.desc.startsWith(descriptor));
  }
}
