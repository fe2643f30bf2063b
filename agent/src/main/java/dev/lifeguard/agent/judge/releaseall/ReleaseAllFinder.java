package dev.lifeguard.agent.judge.releaseall;

import static dev.lifeguard.agent.discover.ClassFileOffsets.NAME_AND_TYPE_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.STRING_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.tag;

import dev.lifeguard.agent.catalog.CodeOwnership;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.ClassFileLookup;
import dev.lifeguard.agent.judge.Supertypes;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Searches the game's code for uses of a method with {@link Trait#RELEASES_ALL}. The use need never
 * run: a game that quits in its first level has lost nothing either.
 *
 * <p>The first question about a kind of pool reads all of that code, so ask only when a finding
 * depends on the answer. It is for one thread at a time.
 */
public final class ReleaseAllFinder {
  private final CodeOwnership ownership;
  private final Supplier<Class<?>[]> loadedClasses;
  private final Map<PoolDescription, Search> searches = new HashMap<>();

  public ReleaseAllFinder(CodeOwnership ownership, Supplier<Class<?>[]> loadedClasses) {
    this.ownership = ownership;
    this.loadedClasses = loadedClasses;
  }

  /** Whether the game's code can take back all objects of this class from a pool of this kind. */
  public boolean isUsedFor(PoolDescription pool, Class<?> pooledClass) {
    return pool.hasInSomeMethod(Trait.RELEASES_ALL)
        && searches.computeIfAbsent(pool, Search::new).finds(pooledClass);
  }

  /** The search for one kind of pool. */
  private final class Search {
    private final PoolDescription pool;
    private final GameClassFiles code = new GameClassFiles(ownership, loadedClasses);

    /** The binary names of the pooled classes that the uses are for. */
    private final Set<String> pooledTypes = new HashSet<>();

    Search(PoolDescription pool) {
      this.pool = pool;
    }

    boolean finds(Class<?> pooledClass) {
      if (!hasFound(pooledClass)) {
        code.visitNew(this::addUses);
      }
      return hasFound(pooledClass);
    }

    private boolean hasFound(Class<?> pooledClass) {
      return Supertypes.of(pooledClass).stream()
          .map(Class::getName)
          .anyMatch(pooledTypes::contains);
    }

    private void addUses(ClassReader reader, ClassFileLookup files) {
      if (!mentionsTheMethod(reader)) {
        return;
      }
      ClassNode type = new ClassNode();
      reader.accept(type, 0);
      for (MethodNode method : type.methods) {
        ReceiverTypes receivers = new ReceiverTypes(method, files);
        for (AbstractInsnNode instruction : method.instructions) {
          addIfUse(instruction, receivers);
        }
      }
    }

    /** Spares parsing nearly every class. */
    private boolean mentionsTheMethod(ClassReader reader) {
      char[] buffer = new char[reader.getMaxStringLength()];
      for (int index = 1; index < reader.getItemCount(); index++) {
        int tag = tag(reader, index);
        if ((tag == NAME_AND_TYPE_TAG || tag == STRING_TAG)
            && releasesAll(pool.poolClass(), reader.readUTF8(reader.getItem(index), buffer))) {
          return true;
        }
      }
      return false;
    }

    private void addIfUse(AbstractInsnNode instruction, ReceiverTypes receivers) {
      if (instruction instanceof MethodInsnNode call && releasesAll(call.owner, call.name)) {
        pooledTypes.add(receivers.pooledTypeOf(call, call.owner));
      } else if (instruction instanceof InvokeDynamicInsnNode reference) {
        for (Object argument : reference.bsmArgs) {
          if (argument instanceof Handle target
              && releasesAll(target.getOwner(), target.getName())) {
            pooledTypes.add(receivers.pooledTypeOf(reference, target.getOwner()));
          }
        }
      } else if (instruction instanceof LdcInsnNode constant
          && constant.cst instanceof String name
          && releasesAll(pool.poolClass(), name)) {
        // The method's name as a string is probably for a call by reflection, on any pool.
        pooledTypes.add(Object.class.getName());
      }
    }

    private boolean releasesAll(String owner, String method) {
      return pool.has(Trait.RELEASES_ALL, owner.replace('/', '.'), method);
    }
  }
}
