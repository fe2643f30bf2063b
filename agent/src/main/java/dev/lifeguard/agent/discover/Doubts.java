package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.Effect.Kind;
import dev.lifeguard.agent.discover.Origin.Root;
import dev.lifeguard.agent.discover.Origin.View;
import dev.lifeguard.agent.discover.Releases.Release;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds the shapes that only their author can tell from a stack, a cache or an iterator. Names rank
 * them here, or every stack would be listed. Only the {@code discover} command asks for these.
 */
public final class Doubts {
  /** What may be a pool, and why that is in doubt. */
  public record Doubt(PoolDescription pool, String reason) {}

  private static final int LONGEST_ACQUIRE = 400;
  private static final Pattern GIVING_BACK = Pattern.compile("(?i)free|release|giveBack");

  private final Nest nest;
  private final Summaries summaries;

  private Doubts(Nest nest) {
    this.nest = nest;
    summaries = new Summaries(nest, Set.of());
  }

  public static List<Doubt> about(ClassReader reader, Neighbours neighbours) {
    Doubts doubts = new Doubts(new Nest(reader, neighbours));
    Summaries shallow = Summaries.shallow(doubts.nest);
    List<Doubt> found = new ArrayList<>();
    List<Origin> explained = new ArrayList<>();
    boolean hinted = hasHint(doubts.nest.home);
    for (Method method : doubts.nest.homeMethods()) {
      Origin store = mayAcquire(method, hinted) ? source(shallow.of(method)) : null;
      Doubt doubt = store == null || explained.contains(store) ? null : doubts.about(method, store);
      if (doubt != null) {
        found.add(doubt);
        explained.add(store);
      }
    }
    return found;
  }

  private static boolean hasHint(ClassNode type) {
    return Verbs.hintsAtPooling(type.name.replace('/', '.'))
        || type.fields.stream().anyMatch(field -> Verbs.hintsAtPooling(field.name))
        || type.methods.stream().anyMatch(method -> givesBack(method.name));
  }

  /** Spares most methods the tracing. With no hint, only a scan that also stores is suggested. */
  private static boolean mayAcquire(Method method, boolean hinted) {
    if (!Verbs.isPoolable(method.returnType())
        || method.is(Opcodes.ACC_SYNTHETIC | Opcodes.ACC_ABSTRACT)
        || method.node.instructions.size() > LONGEST_ACQUIRE) {
      return false;
    }
    boolean branches = false;
    boolean stores = false;
    for (AbstractInsnNode instruction : method.node.instructions) {
      branches |=
          instruction.getOpcode() == Opcodes.IFEQ || instruction.getOpcode() == Opcodes.IFNE;
      stores |=
          instruction instanceof MethodInsnNode call
              ? Verbs.puts(call.name)
              : instruction.getOpcode() == Opcodes.AASTORE;
    }
    return hinted || (branches && stores);
  }

  /** The collection that the method's result comes from. */
  private static @Nullable Origin source(Summary method) {
    return method.returns.stream()
        .filter(result -> result.root == Root.FIELD)
        .filter(result -> result.view == View.TAKEN || result.isElement())
        .map(Origin::container)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Doubt about(Method method, Origin store) {
    Summary acquire = summaries.of(method);
    if (acquire.additionsTo(Set.of(store)).stream().anyMatch(Effect::valueIsGiven)) {
      return null;
    }
    boolean named =
        Verbs.hintsAtPooling(nest.home.name.replace('/', '.') + store.name + method.node.name);
    if (!acquire.takesFrom().contains(store)) {
      Doubt scan = flagScan(acquire, store, named);
      return scan != null ? scan : arena(acquire, store, named);
    }
    Doubt arena = store.type.startsWith("[") ? arena(acquire, store, named) : null;
    return arena != null || acquire.keepsResultIn().contains(store)
        ? arena
        : stack(acquire, store, named);
  }

  /** Takes an object out, but has no release or never makes a new one. */
  private @Nullable Doubt stack(Summary acquire, Origin store, boolean named) {
    Set<Origin> stores = Set.of(store);
    Collection<Release> releases =
        new Releases(summaries, stores, acquire.keepsResultIn(), nest.touching(stores))
            .find()
            .values();
    PoolDescription.Builder pool = describe(acquire);
    for (Release release : releases) {
      pool.with(release.role(), release.summary().method.described(), release.subject());
      named |= givesBack(release.summary().method.node.name);
    }
    String reason =
        releases.isEmpty()
            ? "It takes objects from %s, but no release was found."
            : "It takes objects from %s and puts them back, but so does a stack or a queue.";
    return named ? new Doubt(pool.build(), reason.formatted(store.name)) : null;
  }

  /** Steps an index through its objects, and some other method moves the index back. */
  private @Nullable Doubt arena(Summary acquire, Origin store, boolean named) {
    PoolDescription.Builder pool = describe(acquire);
    boolean rewinds = false;
    for (Effect step : acquire.all(Kind.SET)) {
      Origin cursor = step.target;
      if (step.via != null || !cursor.type.equals("I") || !step.value.equals(cursor)) {
        continue;
      }
      for (Method method : nest.touching(Set.of(cursor))) {
        Summary rewind = summaries.of(method);
        if (!method.mentions(cursor.name)
            || method.isInitialiser()
            || method.isHelper()
            || !method.returnType().equals("V")
            || !rewind.does(Kind.SET, cursor)) {
          continue;
        }
        if (rewind.additionsTo(Set.of(store)).stream().anyMatch(Effect::valueIsGiven)) {
          return null;
        }
        rewinds = true;
        named |= givesBack(method.node.name);
        addRewind(pool, acquire, rewind, cursor);
      }
    }
    String reason = "It steps through %s and starts again, but so does a cache or an iterator.";
    return rewinds && named ? new Doubt(pool.build(), reason.formatted(store.name)) : null;
  }

  private static void addRewind(
      PoolDescription.Builder pool, Summary acquire, Summary rewind, Origin cursor) {
    Method method = rewind.method;
    if (rewind.all(Kind.SET).stream()
        .allMatch(set -> !set.target.equals(cursor) || set.value.is(Root.CONSTANT))) {
      pool.with(Role.RELEASE_ALL, method.described());
    } else if (!method.is(Opcodes.ACC_STATIC)
        && acquire.method.returnType().equals('L' + method.owner.name + ';')) {
      pool.with(Role.RELEASE, method.described(), Operation.THIS);
    }
  }

  /** Hands out the first object whose flag has a certain value. */
  private @Nullable Doubt flagScan(Summary acquire, Origin store, boolean named) {
    if (!named && !acquire.keepsResultIn().contains(store)) {
      return null;
    }
    for (int branch : acquire.flow.branches()) {
      int opcode = acquire.flow.opcode(branch);
      for (Origin flag : acquire.flow.operands(branch)) {
        boolean tested = opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE;
        String field = tested && acquire.flow.isInLoop(branch) ? fieldBehind(flag) : null;
        if (field != null) {
          boolean skipsByJumping = acquire.flow.opcode(branch + 1) != Opcodes.GOTO;
          boolean idle = (opcode == Opcodes.IFEQ) == skipsByJumping;
          IdleFlag idleWhen = new IdleFlag(flag.owner.replace('/', '.'), field, idle);
          return new Doubt(
              describe(acquire).idleWhen(idleWhen).build(),
              "It searches %s by a flag, but so does a registry.".formatted(store.name));
        }
      }
    }
    return null;
  }

  /** The boolean field of a stored object that is read, directly or by its getter. */
  private @Nullable String fieldBehind(Origin flag) {
    if (!flag.is(Root.FIELD) || !flag.type.equals("Z") || flag.owner.equals(nest.home.name)) {
      return null;
    }
    ClassReader owner = flag.name.endsWith("()") ? nest.neighbours.read(flag.owner) : null;
    if (owner == null) {
      return flag.name.endsWith("()") ? null : flag.name;
    }
    ClassNode node = new ClassNode();
    owner.accept(node, ClassReader.SKIP_CODE);
    return node.fields.stream()
        .filter(field -> field.desc.equals("Z"))
        .map(field -> field.name)
        .filter(name -> flag.name.equalsIgnoreCase(name.replaceFirst("^is", "") + "()"))
        .findFirst()
        .orElse(null);
  }

  private PoolDescription.Builder describe(Summary acquire) {
    PoolDescription.Builder pool =
        PoolDescription.of(nest.home.name.replace('/', '.'))
            .is(Trait.KEYED)
            .with(Role.ACQUIRE, acquire.method.described());
    boolean perThread =
        acquire.method.calls().stream()
            .anyMatch(call -> call.owner.equals("java/lang/ThreadLocal"));
    return perThread ? pool.is(Trait.THREAD_SAFE, Trait.PER_THREAD) : pool;
  }

  private static boolean givesBack(String method) {
    return Verbs.hintsAtPooling(method) || GIVING_BACK.matcher(method).lookingAt();
  }
}
