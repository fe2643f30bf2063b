package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ReleaseMethodFinder.Release;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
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
 * them here, or every stack would be listed. They are suggested, and not watched.
 */
public final class PossiblePoolFinder {
  /** What may be a pool, and why that is not certain. */
  public record PossiblePool(PoolDescription pool, String reason) {}

  private static final int LONGEST_ACQUIRE = 400;
  private static final Pattern GIVING_BACK = Pattern.compile("(?i)free|release|giveBack");

  private final Nest nest;
  private final MethodSummaries summaries;

  private PossiblePoolFinder(Nest nest) {
    this.nest = nest;
    summaries = new MethodSummaries(nest, Set.of());
  }

  public static List<PossiblePool> about(ClassReader reader, ClassFileLookup classFiles) {
    PossiblePoolFinder finder = new PossiblePoolFinder(new Nest(reader, classFiles));
    MethodSummaries shallow = MethodSummaries.shallow(finder.nest);
    List<PossiblePool> found = new ArrayList<>();
    List<ValueSource> explained = new ArrayList<>();
    boolean hinted = hasHint(finder.nest.home);
    List<NestMethod> methods = new ArrayList<>();
    for (NestMethod method : finder.nest.ownMethods()) {
      // A method such as recycle() comes before the helper that searches for it.
      methods.add(PoolNames.isAcquire(method.node.name) ? 0 : methods.size(), method);
    }
    for (NestMethod method : methods) {
      MethodSummaries depth = PoolNames.isAcquire(method.node.name) ? finder.summaries : shallow;
      ValueSource store = mayAcquire(method, hinted) ? source(depth.of(method)) : null;
      PossiblePool possible =
          store == null || explained.contains(store) ? null : finder.about(method, store);
      if (possible != null) {
        found.add(possible);
        explained.add(store);
      }
    }
    PossiblePool named = found.isEmpty() ? NamedPoolFinder.find(finder.nest) : null;
    return named == null ? found : List.of(named);
  }

  private static boolean hasHint(ClassNode type) {
    return PoolNames.hintsAtPooling(type.name.replace('/', '.'))
        || type.fields.stream().anyMatch(field -> PoolNames.hintsAtPooling(field.name))
        || type.methods.stream().anyMatch(method -> givesBack(method.name));
  }

  /** Saves analysing most methods. With no hint, only a scan that also stores is suggested. */
  private static boolean mayAcquire(NestMethod method, boolean hinted) {
    if (!CollectionMethodNames.isPoolable(method.returnType())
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
              ? CollectionMethodNames.puts(call.name)
              : instruction.getOpcode() == Opcodes.AASTORE;
    }
    return hinted || (branches && stores);
  }

  /** The collection that the method's result comes from. */
  private static @Nullable ValueSource source(MethodSummary method) {
    return method.returns.stream()
        .filter(result -> result.root == Root.FIELD)
        .filter(result -> result.view == View.TAKEN || result.isElement())
        .map(ValueSource::container)
        .findFirst()
        .orElse(null);
  }

  private @Nullable PossiblePool about(NestMethod method, ValueSource store) {
    MethodSummary acquire = summaries.of(method);
    if (acquire.additionsTo(Set.of(store)).stream().anyMatch(Effect::valueIsGiven)) {
      return null;
    }
    boolean named =
        PoolNames.hintsAtPooling(nest.home.name.replace('/', '.') + store.name + method.node.name);
    // A search may also remove an object in passing, as when a group adopts another's member.
    if (!acquire.takesFrom().contains(store) || isNamedSearch(acquire, store)) {
      PossiblePool scan = flagScan(acquire, store, named);
      return scan != null ? scan : arena(acquire, store, named);
    }
    PossiblePool arena = store.type.startsWith("[") ? arena(acquire, store, named) : null;
    return arena != null || acquire.keepsResultIn().contains(store)
        ? arena
        : stack(acquire, store, named);
  }

  private static boolean isNamedSearch(MethodSummary acquire, ValueSource store) {
    return PoolNames.isAcquire(acquire.method.node.name)
        && !store.type.startsWith("[")
        && acquire.keepsResultIn().contains(store);
  }

  /** Takes an object out, but has no release or never makes a new one. */
  private @Nullable PossiblePool stack(MethodSummary acquire, ValueSource store, boolean named) {
    Set<ValueSource> stores = Set.of(store);
    Collection<Release> releases =
        new ReleaseMethodFinder(summaries, stores, acquire.keepsResultIn(), nest.touching(stores))
            .find()
            .values();
    PoolDescription.Builder pool = describe(acquire);
    for (Release release : releases) {
      pool.with(release.role(), release.summary().method.asOperationName(), release.subject());
      named |= givesBack(release.summary().method.node.name);
    }
    String reason =
        releases.isEmpty()
            ? "It takes objects from %s, but no release was found."
            : "It takes objects from %s and puts them back, but so does a stack or a queue.";
    return named ? new PossiblePool(pool.build(), reason.replace("%s", store.name)) : null;
  }

  /** Steps an index through its objects, and some other method moves the index back. */
  private @Nullable PossiblePool arena(MethodSummary acquire, ValueSource store, boolean named) {
    PoolDescription.Builder pool = describe(acquire);
    boolean rewinds = false;
    for (Effect step : acquire.all(Action.SET)) {
      ValueSource cursor = step.target;
      if (step.via != null || !cursor.type.equals("I") || !step.value.equals(cursor)) {
        continue;
      }
      for (NestMethod method : nest.touching(Set.of(cursor))) {
        MethodSummary rewind = summaries.of(method);
        if (!method.mentions(cursor.name)
            || method.isInitialiser()
            || method.isHelper()
            || !method.returnType().equals("V")
            || !rewind.does(Action.SET, cursor)) {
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
    return rewinds && named
        ? new PossiblePool(pool.build(), reason.replace("%s", store.name))
        : null;
  }

  private static void addRewind(
      PoolDescription.Builder pool,
      MethodSummary acquire,
      MethodSummary rewind,
      ValueSource cursor) {
    NestMethod method = rewind.method;
    if (rewind.all(Action.SET).stream()
        .allMatch(set -> !set.target.equals(cursor) || set.value.is(Root.CONSTANT))) {
      pool.with(Role.RELEASE_ALL, method.asOperationName());
    } else if (!method.is(Opcodes.ACC_STATIC)
        && acquire.method.returnType().equals('L' + method.owner.name + ';')) {
      pool.with(Role.RELEASE, method.asOperationName(), Operation.THIS);
    }
  }

  /** Hands out the first object whose flag has a certain value. */
  private @Nullable PossiblePool flagScan(MethodSummary acquire, ValueSource store, boolean named) {
    if (!named && !acquire.keepsResultIn().contains(store)) {
      return null;
    }
    IdleFlag flag = flagSearchedBy(acquire);
    for (MethodInsnNode call : acquire.method.calls()) {
      NestMethod helper = flag == null ? nest.method(call) : null;
      if (helper != null && store.equals(source(summaries.of(helper)))) {
        flag = flagSearchedBy(summaries.of(helper));
      }
    }
    return flag == null
        ? null
        : new PossiblePool(
            describe(acquire).idleWhen(flag).build(),
            "It searches " + store.name + " by a flag, but so does a registry.");
  }

  private @Nullable IdleFlag flagSearchedBy(MethodSummary search) {
    for (int branch : search.flow.branches()) {
      int opcode = search.flow.opcode(branch);
      for (ValueSource flag : search.flow.operands(branch)) {
        boolean tested = opcode == Opcodes.IFEQ || opcode == Opcodes.IFNE;
        String field = tested && search.flow.isInLoop(branch) ? fieldBehind(flag) : null;
        if (field != null) {
          boolean skipsByJumping = search.flow.opcode(branch + 1) != Opcodes.GOTO;
          boolean idle = (opcode == Opcodes.IFEQ) == skipsByJumping;
          return new IdleFlag(flag.owner.replace('/', '.'), field, idle);
        }
      }
    }
    return null;
  }

  /** The boolean field of a stored object that is read, directly or by its getter. */
  private @Nullable String fieldBehind(ValueSource flag) {
    if (!flag.is(Root.FIELD) || !flag.type.equals("Z") || flag.owner.equals(nest.home.name)) {
      return null;
    }
    ClassReader owner = flag.name.endsWith("()") ? nest.classFiles.read(flag.owner) : null;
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

  private PoolDescription.Builder describe(MethodSummary acquire) {
    PoolDescription.Builder pool =
        PoolDescription.of(nest.home.name.replace('/', '.'))
            .is(Trait.KEYED)
            .with(Role.ACQUIRE, acquire.method.asOperationName());
    boolean perThread =
        acquire.method.calls().stream()
            .anyMatch(call -> call.owner.equals("java/lang/ThreadLocal"));
    return perThread ? pool.is(Trait.THREAD_SAFE, Trait.PER_THREAD) : pool;
  }

  private static boolean givesBack(String method) {
    return PoolNames.hintsAtPooling(method) || GIVING_BACK.matcher(method).lookingAt();
  }
}
