package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.describe.Trait;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Enters in the catalog the pooled classes for which the game's code has a call of {@link
 * Trait#RELEASES_ALL}, or a reference to that method. The call need never run: a game that quits in
 * its first level has lost nothing either.
 */
final class ReleaseAllFinder {
  private ReleaseAllFinder() {}

  /** The class refers to this method of {@code owner}, and {@code callees} are its matches. */
  static void findIn(
      ClassReader reader, String owner, String name, List<Match> callees, ClassFiles files) {
    for (Match callee : callees) {
      RegisteredPool pool = callee.pool();
      if (pool.description.has(Trait.RELEASES_ALL, pool.description.poolClass(), name)
          && !pool.isInLibrary(reader.getClassName().replace('/', '.'))) {
        addTypes(reader, owner, name, pool, files);
      }
    }
  }

  private static void addTypes(
      ClassReader reader, String owner, String name, RegisteredPool pool, ClassFiles files) {
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    for (MethodNode method : type.methods) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (uses(instruction, owner, name)) {
          pool.typesReleasedAtOnce.add(
              new ReceiverTypes(method, files).pooledTypeOf(instruction, owner));
        }
      }
    }
  }

  private static boolean uses(AbstractInsnNode instruction, String owner, String name) {
    if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      for (Object argument : dynamic.bsmArgs) {
        if (argument instanceof Handle target
            && target.getOwner().equals(owner)
            && target.getName().equals(name)) {
          return true;
        }
      }
    }
    return instruction instanceof MethodInsnNode call
        && call.owner.equals(owner)
        && call.name.equals(name);
  }
}
