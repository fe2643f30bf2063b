package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.ReferenceCount;
import dev.lifeguard.agent.describe.ReferenceCount.Action;
import dev.lifeguard.agent.describe.ReferenceCount.Member;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

/** Matches a class's members and calls against one description of a reference count. */
final class ReferenceMatcher {
  final RegisteredPool pool;
  private final ReferenceCount count;
  private final ClassFiles files;
  private final SiteRegistry sites;
  private final String type;

  ReferenceMatcher(
      RegisteredPool pool, ReferenceCount count, ClassFiles files, SiteRegistry sites) {
    this.pool = pool;
    this.count = count;
    this.files = files;
    this.sites = sites;
    type = PoolCatalog.internal(count.type());
  }

  /** The members whose code in this very class is woven. */
  List<Member> declaredBy(String owner) {
    List<Member> declared = new ArrayList<>(0);
    for (Member member : count.members()) {
      if (member.owner().equals(owner) && !isForGamesCode(member.action())) {
        declared.add(member);
      }
    }
    return declared;
  }

  /** Whether a class of the game's has a call or a handler that needs its line. */
  boolean concerns(String name, ClassReader reader) {
    RawClass raw = new RawClass(reader);
    BitSet calls = raw.calls();
    for (int i = calls.nextSetBit(0); i >= 0; i = calls.nextSetBit(i + 1)) {
      if (actionOfCall(raw.owner(i), raw.name(i), raw.descriptor(i)) != null) {
        return true;
      }
    }
    for (int i = 0; i < raw.methodCount(); i++) {
      if (isHandler(name, raw.methodName(i), raw.methodDescriptor(i))) {
        return true;
      }
    }
    return false;
  }

  /** {@link Action#FACADE} for a call that may change a count, {@link Action#CONSUMER}, or null. */
  @Nullable Action actionOfCall(String owner, String name, String descriptor) {
    if (ClassFiles.isJdk(owner)) {
      return null;
    }
    for (Member member : count.members()) {
      if (member.matches(name, descriptor) && isCalled(member.action()) && isIn(owner, member)) {
        if (member.action() != Action.CONSUMER) {
          return Action.FACADE;
        }
        return takesMessage(Type.getArgumentTypes(descriptor)) ? Action.CONSUMER : null;
      }
    }
    return isFactory(owner, descriptor) ? Action.FACADE : null;
  }

  boolean isHandler(String owner, String name, String descriptor) {
    for (Member member : count.members()) {
      if (member.action() == Action.HANDLER
          && member.matches(name, descriptor)
          && isIn(owner, member)) {
        Type[] arguments = Type.getArgumentTypes(descriptor);
        return arguments.length > 1
            && MethodMatcher.isObject(arguments[0])
            && MethodMatcher.isObject(arguments[1]);
      }
    }
    return false;
  }

  /** Whether the method's caller, and not a line inside it, is the game's line. */
  boolean isPassedThrough(String owner, String name, String descriptor) {
    return actionOfCall(owner, name, descriptor) == Action.FACADE;
  }

  private boolean isIn(String owner, Member member) {
    return member.name().equals("<init>")
        ? owner.equals(member.owner())
        : files.isSubtype(owner, member.owner());
  }

  /** A library's method that returns a counted object, other than the object's own fluent ones. */
  private boolean isFactory(String owner, String descriptor) {
    int result = descriptor.lastIndexOf(')') + 2;
    int packageLength = type.lastIndexOf('/') + 1;
    return descriptor.charAt(result - 1) == 'L'
        && descriptor.regionMatches(result, type, 0, packageLength)
        && sites.isLibrary(owner.replace('/', '.'))
        && files.isSubtype(descriptor.substring(result, descriptor.length() - 1), type)
        && !files.isSubtype(owner, type);
  }

  /** The message must be within reach of one stack instruction. */
  private static boolean takesMessage(Type[] arguments) {
    return (arguments.length == 1 || (arguments.length == 2 && arguments[1].getSize() == 1))
        && MethodMatcher.isObject(arguments[0]);
  }

  private static boolean isCalled(Action action) {
    return action == Action.FACADE
        || action == Action.CONSUMER
        || action == Action.ACQUIRE
        || action == Action.RETAIN
        || action == Action.RELEASE;
  }

  private static boolean isForGamesCode(Action action) {
    return action == Action.FACADE || action == Action.CONSUMER || action == Action.HANDLER;
  }
}
