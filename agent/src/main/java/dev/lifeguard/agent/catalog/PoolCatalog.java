package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.describe.Library;
import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.ReferenceCount;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** Holds all pool descriptions, indexed so that each class that loads can be matched quickly. */
public final class PoolCatalog {
  /** Stands in for the library of the pools in a {@code pools} file. */
  public static final Library DESCRIBED = ownPools("described");

  public static final Library DISCOVERED = ownPools("discovered");

  /** A description, with the {@link PoolType} by which the ledger knows it. */
  public static final class RegisteredPool {
    public final PoolDescription description;
    public final Library library;
    public final PoolType type;
    public final List<RegisteredMethod> methods = new ArrayList<>();

    /** The woven type id of each method that counts acquires, by class, name and descriptor. */
    public final Map<String, Integer> acquires = new ConcurrentHashMap<>();

    /** The members of its reference count that have been woven. */
    public final Set<ReferenceCount.Member> wovenMembers = ConcurrentHashMap.newKeySet();

    /** Why verdicts are withheld, or empty. A pool that cannot be woven whole adds a reason. */
    public volatile String withheld;

    /** A method that seems to take objects back and that the pools file leaves out, or null. */
    public volatile @Nullable String undescribedRelease;

    private RegisteredPool(int id, PoolDescription description, Library library) {
      this.description = description;
      this.library = library;
      type = typeOf(id, description);
      withheld = description.withheld() == null ? "" : description.withheld();
    }

    public boolean isInLibrary(String className) {
      return className.startsWith(library.packages().get(0));
    }

    public boolean isFromPoolsFile() {
      return library.name().equals(DESCRIBED.name());
    }

    /** Whether the pools file names acquires, and none matched. Every release then looks wrong. */
    public boolean lacksAcquire() {
      boolean named = false;
      for (int i = 0; i < methods.size(); i++) {
        RegisteredMethod method = methods.get(i);
        if (method.operation.role() == Role.ACQUIRE) {
          if (method.woven) {
            return false;
          }
          named = true;
        }
      }
      return named
          && isFromPoolsFile()
          && acquires.isEmpty()
          && description.referenceCount() == null;
    }
  }

  /** An operation, with its owner's name in its internal form. */
  public static final class RegisteredMethod {
    public final RegisteredPool pool;
    public final Operation operation;
    public final String owner;
    public volatile boolean woven;

    private RegisteredMethod(RegisteredPool pool, Operation operation) {
      this.pool = pool;
      this.operation = operation;
      owner = internal(operation.owner());
    }
  }

  /** The names of described methods and idle flags, and the owners of confined methods. */
  public final NameFilter names = new NameFilter();

  private final List<RegisteredPool> byId = new CopyOnWriteArrayList<>();
  private final List<RegisteredPool> withReferenceCount = new CopyOnWriteArrayList<>();
  private final Set<String> countedClasses = ConcurrentHashMap.newKeySet();
  private final List<RegisteredPool> withOpenFields = new CopyOnWriteArrayList<>();
  private final Map<String, List<RegisteredPool>> byPoolClass = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredPool>> byIdleFlag = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredMethod>> byName = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredMethod>> confinedByOwner = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredMethod>> usesByOwner = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredMethod>> usesByName = new ConcurrentHashMap<>();
  private final Map<String, List<RegisteredMethod>> deferredCalls = new ConcurrentHashMap<>();
  private final Set<String> owners = ConcurrentHashMap.newKeySet();
  private final Set<String> registries = ConcurrentHashMap.newKeySet();
  private final Set<String> pooledTypes = ConcurrentHashMap.newKeySet();

  /** Adds the descriptions whose classes have none yet. Returns false if that passed the limit. */
  public synchronized boolean add(Library library, List<PoolDescription> descriptions) {
    List<PoolDescription> fresh = new ArrayList<>();
    for (PoolDescription description : descriptions) {
      if (!byPoolClass.containsKey(internal(description.poolClass()))
          && !countedClasses.contains(description.poolClass())) {
        fresh.add(description);
      }
    }
    if (byId.size() + fresh.size() > PoolType.LIMIT) {
      return false;
    }
    for (PoolDescription description : fresh) {
      index(new RegisteredPool(byId.size(), description, library));
    }
    return true;
  }

  /** Adds facades that were found in another class, after the pool itself. */
  public synchronized void addFacades(RegisteredPool pool, List<Operation> facades) {
    for (Operation facade : facades) {
      boolean known = false;
      for (RegisteredMethod method : named(facade.name())) {
        known |=
            method.operation.owner().equals(facade.owner())
                && Objects.equals(method.operation.descriptor(), facade.descriptor());
      }
      if (!known) {
        index(new RegisteredMethod(pool, facade));
      }
    }
  }

  public RegisteredPool get(PoolType type) {
    return byId.get(type.id);
  }

  /** One sentence for each part of the {@code pools} file that no loaded class has matched. */
  public List<String> unmatched() {
    List<String> sentences = new ArrayList<>();
    for (RegisteredPool pool : byId) {
      if (!pool.isFromPoolsFile()) {
        continue;
      }
      List<String> missing = new ArrayList<>();
      for (RegisteredMethod method : pool.methods) {
        if (!method.woven && method.operation.role() != Role.FACADE) {
          missing.add(method.operation.name());
        }
      }
      ReferenceCount count = pool.description.referenceCount();
      for (ReferenceCount.Member member :
          count == null ? List.<ReferenceCount.Member>of() : count.members()) {
        if (member.changesCount() && !pool.wovenMembers.contains(member)) {
          missing.add(member.name());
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

  public List<RegisteredMethod> named(String method) {
    return byName.getOrDefault(method, List.of());
  }

  /** The owner's constructors and name patterns, which match nothing in a subtype. */
  public List<RegisteredMethod> confinedTo(String owner) {
    return confinedByOwner.getOrDefault(owner, List.of());
  }

  /** The uses of disposables that are described in this class. */
  public List<RegisteredMethod> usesIn(String owner) {
    return usesByOwner.getOrDefault(owner, List.of());
  }

  public List<RegisteredMethod> usesNamed(String name) {
    return usesByName.getOrDefault(name, List.of());
  }

  /** For {@link Role#DEFERRED_CALL} and {@link Role#DEFERRED_SUBJECT}. */
  public boolean fieldHasRole(String owner, String field, Role role) {
    for (RegisteredMethod described : deferredCalls.getOrDefault(owner, List.of())) {
      if (described.operation.role() == role && described.operation.name().equals(field)) {
        return true;
      }
    }
    return false;
  }

  public List<RegisteredPool> poolsOfClass(String name) {
    return byPoolClass.getOrDefault(name, List.of());
  }

  /** The pools whose counts depend on code in this class. */
  public List<RegisteredPool> poolsWithMethodsIn(String owner) {
    List<RegisteredPool> pools = new ArrayList<>();
    for (RegisteredPool pool : byId) {
      if (pool.type.referenceCounted && internal(pool.description.poolClass()).equals(owner)) {
        pools.add(pool);
      }
      for (RegisteredMethod method : pool.methods) {
        if (method.owner.equals(owner) && method.operation.role() != Role.FACADE) {
          pools.add(pool);
        }
      }
    }
    return pools;
  }

  public List<RegisteredPool> withIdleFlag(String field) {
    return byIdleFlag.getOrDefault(field, List.of());
  }

  public List<RegisteredPool> withReferenceCount() {
    return withReferenceCount;
  }

  public List<RegisteredPool> withOpenFields() {
    return withOpenFields;
  }

  public boolean hasIdleFlags() {
    return !byIdleFlag.isEmpty();
  }

  public boolean isOwner(String name) {
    return owners.contains(name);
  }

  /** Whether the field, as {@code Class#field}, is a table of all of a pool's objects in use. */
  public boolean isRegistry(String field) {
    return registries.contains(field);
  }

  public void addRegistry(String field) {
    registries.add(field);
  }

  public void addPooled(String name) {
    pooledTypes.add(name);
  }

  public boolean isPooled(String name) {
    return pooledTypes.contains(name);
  }

  public int size() {
    return byId.size();
  }

  public static String internal(String binaryName) {
    return binaryName.replace('.', '/');
  }

  private void index(RegisteredPool pool) {
    PoolDescription description = pool.description;
    for (Operation operation : description.operations()) {
      RegisteredMethod method = new RegisteredMethod(pool, operation);
      if (operation.role() == Role.USE) {
        // Indexed apart, so that the standard level matches no class against them.
        append(usesByOwner, method.owner, method);
        append(usesByName, operation.name(), method);
      } else if (operation.role() == Role.DEFERRED_CALL
          || operation.role() == Role.DEFERRED_SUBJECT) {
        append(deferredCalls, method.owner, method);
      } else {
        pool.methods.add(method);
      }
    }
    byId.add(pool);
    for (RegisteredMethod method : pool.methods) {
      index(method);
    }
    registries.addAll(description.registries());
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
    if (description.referenceCount() == null) {
      append(byPoolClass, internal(description.poolClass()), pool);
    } else {
      countedClasses.add(description.poolClass());
      withReferenceCount.add(pool);
    }
  }

  private void index(RegisteredMethod method) {
    owners.add(method.owner);
    if (method.operation.name().endsWith("*") || method.operation.name().equals("<init>")) {
      append(confinedByOwner, method.owner, method);
      names.add(method.owner);
    } else {
      append(byName, method.operation.name(), method);
      names.add(method.operation.name());
    }
  }

  private static <T> void append(Map<String, List<T>> index, String key, T value) {
    List<T> values = new ArrayList<>(index.getOrDefault(key, List.of()));
    values.add(value);
    index.put(key, values);
  }

  private static PoolType typeOf(int id, PoolDescription description) {
    PoolType type = PoolType.define(id);
    type.threadSafe = description.has(Trait.THREAD_SAFE) || description.has(Role.CONSTRUCT);
    type.perThread = description.has(Trait.PER_THREAD);
    type.disposable = description.has(Role.CONSTRUCT);
    type.resource = description.has(Trait.RESOURCE) || type.disposable;
    type.keyed = description.has(Trait.KEYED);
    type.referenceCounted = description.referenceCount() != null;
    type.checksKey = description.has(Trait.CHECKS_KEY);
    type.ignoresRepeats =
        description.has(Trait.IGNORES_REPEATS)
            || description.has(Trait.OWNER)
            || description.idleWhen() != null;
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
