package dev.lifeguard.agent.describe;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One kind of pool. A pool is the receiver of its acquire method, or the class if that is static.
 * When a release is declared by another class, or releases {@code this}, the pool is the one that
 * the object came from.
 *
 * @param poolClass the binary name of the pool's class
 * @param methodTraits traits that hold for some of its methods only
 * @param idleField the pool's field that holds its idle objects, or null
 * @param maxField the pool's int field that caps its idle objects, or null. With both fields, a
 *     release to a full pool counts as a discard
 * @param bytesField the path of fields from a disposable to its native size, which is a number or a
 *     buffer; or null
 * @param idleWhen the field whose writing releases an object, or null
 * @param pooledTypes classes that it pools, or a marker type that they share
 * @param registries fields that hold all of its objects in use, each as {@code Class#field}. What
 *     nothing else holds, the game has let go of
 * @param openFields those fields with a discovered pool's idle objects that are not private, each
 *     as {@code Class#field}
 * @param withheld why its counts are given without verdicts, or null
 * @param referenceCount in place of operations, how its objects count their references; or null
 */
public record PoolDescription(
    String poolClass,
    List<Operation> operations,
    Set<Trait> traits,
    List<MethodTrait> methodTraits,
    @Nullable String idleField,
    @Nullable String maxField,
    @Nullable String bytesField,
    @Nullable IdleFlag idleWhen,
    List<String> pooledTypes,
    List<String> registries,
    List<String> openFields,
    @Nullable String withheld,
    @Nullable ReferenceCount referenceCount) {

  /** A boolean field of the pooled class {@code owner}, and its value while the object is idle. */
  public record IdleFlag(String owner, String field, boolean value) {}

  /** A trait of the methods of this name that the class {@code owner} itself declares. */
  public record MethodTrait(Trait trait, String owner, String name) {}

  public static Builder of(String poolClass) {
    return new Builder(poolClass);
  }

  public boolean has(Trait trait) {
    return traits.contains(trait);
  }

  /** Whether the pool has the trait as a whole, or in this method. */
  public boolean has(Trait trait, String owner, String method) {
    for (MethodTrait listed : methodTraits) {
      if (listed.trait == trait && listed.owner.equals(owner) && listed.name.equals(method)) {
        return true;
      }
    }
    return has(trait);
  }

  public boolean hasInSomeMethod(Trait trait) {
    for (MethodTrait listed : methodTraits) {
      if (listed.trait == trait) {
        return true;
      }
    }
    return false;
  }

  public boolean has(Role role) {
    for (Operation operation : operations) {
      if (operation.role() == role) {
        return true;
      }
    }
    return false;
  }

  /** Methods are written {@code [Class#]name[(descriptor]}; the class defaults to the pool's. */
  public static final class Builder {
    private final String poolClass;
    private final List<Operation> operations = new ArrayList<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final List<MethodTrait> methodTraits = new ArrayList<>();
    private final List<String> pooledTypes = new ArrayList<>();
    private final List<String> registries = new ArrayList<>();
    private final List<String> openFields = new ArrayList<>();
    private @Nullable String idleField;
    private @Nullable String maxField;
    private @Nullable String bytesField;
    private @Nullable IdleFlag idleWhen;
    private @Nullable String withheld;
    private @Nullable ReferenceCount referenceCount;

    private Builder(String poolClass) {
      this.poolClass = poolClass;
    }

    public Builder with(Role role, String... methods) {
      for (String method : methods) {
        with(role, method, Operation.AUTO);
      }
      return this;
    }

    public Builder with(Role role, String method, int subject) {
      int hash = method.indexOf('#');
      int bracket = method.indexOf('(');
      operations.add(
          new Operation(
              role,
              hash < 0 ? poolClass : method.substring(0, hash),
              method.substring(hash + 1, bracket < 0 ? method.length() : bracket),
              bracket < 0 ? null : method.substring(bracket),
              subject));
      return this;
    }

    /** Adds the same role for several methods of one other class. */
    public Builder in(String owner, Role role, String... methods) {
      for (String method : methods) {
        with(role, owner + '#' + method);
      }
      return this;
    }

    public Builder is(Trait... added) {
      traits.addAll(List.of(added));
      return this;
    }

    public Builder onlyIn(String owner, Trait trait, String... methods) {
      for (String method : methods) {
        methodTraits.add(new MethodTrait(trait, owner, method));
      }
      return this;
    }

    public Builder idleField(String field) {
      idleField = field;
      return this;
    }

    public Builder maxField(String field) {
      maxField = field;
      return this;
    }

    public Builder bytesField(String path) {
      bytesField = path;
      return this;
    }

    public Builder idleWhen(IdleFlag flag) {
      idleWhen = flag;
      return this;
    }

    public Builder pooling(String... types) {
      pooledTypes.addAll(List.of(types));
      return this;
    }

    public Builder registries(String... fields) {
      registries.addAll(List.of(fields));
      return this;
    }

    public Builder openField(String field) {
      openFields.add(field);
      return this;
    }

    public Builder referenceCount(ReferenceCount count) {
      referenceCount = count;
      return is(Trait.THREAD_SAFE, Trait.RESOURCE);
    }

    public Builder withholdVerdicts(String reason) {
      withheld = reason;
      return this;
    }

    public PoolDescription build() {
      return new PoolDescription(
          poolClass,
          List.copyOf(operations),
          Set.copyOf(traits),
          List.copyOf(methodTraits),
          idleField,
          maxField,
          bytesField,
          idleWhen,
          List.copyOf(pooledTypes),
          List.copyOf(registries),
          List.copyOf(openFields),
          withheld,
          referenceCount);
    }
  }
}
