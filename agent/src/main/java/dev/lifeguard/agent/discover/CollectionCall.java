package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.discover.Effect.Action;
import dev.lifeguard.agent.discover.ValueSource.Root;
import dev.lifeguard.agent.discover.ValueSource.View;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** Interprets a call as an operation on a collection of any class, by its name and parameters. */
final class CollectionCall {
  private static final Set<ValueSource> OTHER = Set.of(ValueSource.OTHER);

  private final TracedInstruction step;
  private final MethodInsnNode call;
  private final List<ValueSources> values;
  private final ValueSources collection;

  /** The first object among the arguments, if there is one. */
  private @Nullable ValueSources object;

  private boolean indexFromCaller;

  CollectionCall(TracedInstruction step, MethodInsnNode call, List<ValueSources> values) {
    this.step = step;
    this.call = call;
    this.values = values;
    collection = values.get(0);
    Type[] parameters = Type.getArgumentTypes(call.desc);
    for (int i = values.size() - 1; i > 0; i--) {
      if (parameters[parameters.length - values.size() + i].getSort() >= Type.ARRAY) {
        object = values.get(i);
      } else {
        indexFromCaller |= values.get(i).has(Root.ARGUMENT) && !hasSize(values.get(i));
      }
    }
  }

  /** The result, or null if this is no such call. */
  @Nullable Set<ValueSource> follow() {
    boolean utility =
        call.owner.startsWith("kotlin/collections/") || call.owner.equals("java/util/Collections");
    if ((call.getOpcode() == Opcodes.INVOKESTATIC && !utility) || collection.has(Root.THIS)) {
      return null;
    }
    String name = call.name;
    if (CollectionMethodNames.measures(name)) {
      return collection.step(0, View.SIZE);
    }
    if (name.startsWith("contains") || name.equals("indexOf")) {
      return collection.step(0, View.MEMBERSHIP);
    }
    if (name.endsWith("terator") || name.equals("values") || name.equals("toArray")) {
      return collection.all;
    }
    if (name.equals("clear")) {
      step.record(Action.CLEAR, collection.all, OTHER);
      return OTHER;
    }
    if (CollectionMethodNames.takes(name)) {
      return remove();
    }
    if (object != null && (CollectionMethodNames.puts(name) || name.equals("set"))) {
      return add(object);
    }
    return peeks() ? collection.step(1, View.ITSELF) : null;
  }

  private Set<ValueSource> remove() {
    if (object != null && !call.desc.contains("TimeUnit")) {
      step.record(Action.REMOVE, collection.all, object.all);
      return collection.step(0, View.MEMBERSHIP);
    }
    return indexFromCaller ? OTHER : step.take(collection);
  }

  private Set<ValueSource> add(ValueSources added) {
    if (call.name.endsWith("All")) {
      step.record(Action.PUT_ALL, collection.all, added.step(1, View.ITSELF));
    } else if (call.owner.endsWith("Map")) {
      step.record(Action.PUT, collection.all, values.get(values.size() - 1).all);
    } else {
      step.record(Action.PUT, collection.all, indexFromCaller ? OTHER : added.all);
    }
    return collection.step(0, View.MEMBERSHIP);
  }

  /** Any class may have a "get", so its signature must be a collection's. */
  private boolean peeks() {
    boolean erased = call.desc.endsWith(")Ljava/lang/Object;");
    if (call.name.equals("computeIfAbsent")) {
      return true;
    }
    return CollectionMethodNames.peeks(call.name)
        && Type.getReturnType(call.desc).getSort() >= Type.ARRAY
        && (erased || !call.name.startsWith("get") || call.name.equals("get"))
        && !CollectionMethodNames.makes(call.owner, call.name);
  }

  private static boolean hasSize(ValueSources number) {
    for (ValueSource source : number.all) {
      if (source.view == View.SIZE) {
        return true;
      }
    }
    return false;
  }
}
