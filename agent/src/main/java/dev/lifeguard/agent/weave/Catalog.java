package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.PoolType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** Every description in force, indexed for a quick look at each class that loads. */
public final class Catalog {
  /** Stands in for the library of the pools in a {@code pools} file. */
  public static final Library DESCRIBED = ownPools("described");

  public static final Library DISCOVERED = ownPools("discovered");

  /** A description, and the ledger's side of it. */
  public static final class Known {
    public final PoolDescription description;
    public final Library library;
    final PoolType type;
    final List<Method> methods = new ArrayList<>();

    /** The woven type id of each method that counts acquires, by class, name and descriptor. */
    final Map<String, Integer> acquires = new ConcurrentHashMap<>();

    /** Why verdicts are withheld, or empty. A pool that cannot be woven whole adds a reason. */
    public volatile String withheld;

    private Known(PoolDescription description, Library library) {
      this.description = description;
      this.library = library;
      type = typeOf(description);
      withheld = description.withheld() == null ? "" : description.withheld();
    }
  }

  /** An operation, with its owner's name as class files spell it. */
  static final class Method {
    final Known pool;
    final Operation operation;
    final String owner;
    volatile boolean woven;

    private Method(Known pool, Operation operation) {
      this.pool = pool;
      this.operation = operation;
      owner = internal(operation.owner());
    }
  }

  /** The names of described methods and idle flags, and the owners of confined methods. */
  final NameFilter names = new NameFilter();

  private final List<Known> byId = new CopyOnWriteArrayList<>();
  private final List<Known> withOpenFields = new CopyOnWriteArrayList<>();
  private final Map<String, List<Known>> byPoolClass = new ConcurrentHashMap<>();
  private final Map<String, List<Known>> byIdleFlag = new ConcurrentHashMap<>();
  private final Map<String, List<Method>> byName = new ConcurrentHashMap<>();
  private final Map<String, List<Method>> confinedByOwner = new ConcurrentHashMap<>();
  private final Set<String> owners = ConcurrentHashMap.newKeySet();
  private final Set<String> pooledTypes = ConcurrentHashMap.newKeySet();

  /** Adds the descriptions whose classes have none yet. Returns false if that passed the limit. */
  public synchronized boolean add(Library library, List<PoolDescription> descriptions) {
    List<PoolDescription> fresh = new ArrayList<>();
    for (PoolDescription description : descriptions) {
      if (!byPoolClass.containsKey(internal(description.poolClass()))) {
        fresh.add(description);
      }
    }
    if (byId.size() + fresh.size() > PoolType.LIMIT) {
      return false;
    }
    for (PoolDescription description : fresh) {
      index(new Known(description, library));
    }
    return true;
  }

  public Known get(PoolType type) {
    return byId.get(type.id);
  }

  /** One sentence for each part of the {@code pools} file that no loaded class has matched. */
  public List<String> unmatched() {
    List<String> sentences = new ArrayList<>();
    for (Known pool : byId) {
      if (!pool.library.name().equals(DESCRIBED.name())) {
        continue;
      }
      List<String> missing = new ArrayList<>();
      for (Method method : pool.methods) {
        if (!method.woven && method.operation.role() != Role.FACADE) {
          missing.add(method.operation.name());
        }
      }
      if (!missing.isEmpty()) {
        sentences.add(
            "The description of "
                + pool.description.poolClass()
                + " matched nothing for "
                + String.join(", ", missing)
                + ": the game never loaded the class, or it has no such method."
                + " Check the names in the pools file.");
      }
    }
    return sentences;
  }

  List<Method> named(String method) {
    return byName.getOrDefault(method, List.of());
  }

  /** Constructors and name patterns, which stand for nothing in a subtype. */
  List<Method> confinedTo(String owner) {
    return confinedByOwner.getOrDefault(owner, List.of());
  }

  List<Known> poolsOfClass(String name) {
    return byPoolClass.getOrDefault(name, List.of());
  }

  /** The pools whose counts depend on code in this class. */
  List<Known> poolsWithMethodsIn(String owner) {
    List<Known> pools = new ArrayList<>();
    for (Known pool : byId) {
      for (Method method : pool.methods) {
        if (method.owner.equals(owner) && method.operation.role() != Role.FACADE) {
          pools.add(pool);
        }
      }
    }
    return pools;
  }

  List<Known> withIdleFlag(String field) {
    return byIdleFlag.getOrDefault(field, List.of());
  }

  List<Known> withOpenFields() {
    return withOpenFields;
  }

  boolean hasIdleFlags() {
    return !byIdleFlag.isEmpty();
  }

  boolean isOwner(String name) {
    return owners.contains(name);
  }

  void addPooled(String name) {
    pooledTypes.add(name);
  }

  boolean isPooled(String name) {
    return pooledTypes.contains(name);
  }

  int size() {
    return byId.size();
  }

  static String internal(String binaryName) {
    return binaryName.replace('.', '/');
  }

  private void index(Known pool) {
    PoolDescription description = pool.description;
    for (Operation operation : description.operations()) {
      pool.methods.add(new Method(pool, operation));
    }
    byId.add(pool);
    for (Method method : pool.methods) {
      owners.add(method.owner);
      if (method.operation.name().endsWith("*") || method.operation.name().equals("<init>")) {
        append(confinedByOwner, method.owner, method);
        names.add(method.owner);
      } else {
        append(byName, method.operation.name(), method);
        names.add(method.operation.name());
      }
    }
    for (String type : description.pooledTypes()) {
      addPooled(internal(type));
    }
    if (!description.openFields().isEmpty()) {
      withOpenFields.add(pool);
    }
    if (description.idleWhen() != null) {
      append(byIdleFlag, description.idleWhen().field(), pool);
      names.add(description.idleWhen().field());
    }
    append(byPoolClass, internal(description.poolClass()), pool);
  }

  private static <T> void append(Map<String, List<T>> index, String key, T value) {
    List<T> values = new ArrayList<>(index.getOrDefault(key, List.of()));
    values.add(value);
    index.put(key, values);
  }

  private static PoolType typeOf(PoolDescription description) {
    PoolType type = PoolType.next();
    type.threadSafe = description.has(Trait.THREAD_SAFE);
    type.perThread = description.has(Trait.PER_THREAD);
    type.keyed = description.has(Trait.KEYED);
    type.refusesMisuse = description.has(Trait.REFUSES_MISUSE);
    type.ignoresRepeats = description.has(Trait.IGNORES_REPEATS) || description.idleWhen() != null;
    type.exhaustible = description.has(Trait.EXHAUSTIBLE);
    type.discovered = description.has(Trait.DISCOVERED);
    type.releasesAll = description.has(Role.RELEASE_ALL);
    type.releasesByFlag = description.idleWhen() != null;
    type.idleFlagValue = description.idleWhen() != null && description.idleWhen().value();
    type.reportsCreates = description.has(Role.CREATE);
    type.reportsDestroys = description.has(Role.DESTROY);
    type.idleField = description.idleField();
    type.maxField = description.maxField();
    return type;
  }

  private static Library ownPools(String name) {
    return new Library(name, List.of(), List.of(), List.of(), List.of());
  }
}
