package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.judge.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A test or another stretch of code, with what is charged to it. {@link Scopes} guards it. */
final class Scope {
  private static final int MIN_CAPACITY = 256;

  enum Phase {
    /** A test, with its {@code @BeforeEach} and {@code @AfterEach} methods. */
    TEST,
    /** The constructor of one test's instance. The test takes over what it did. */
    CONSTRUCTOR,
    /** Code that serves a whole class, such as {@code @BeforeAll}. It may keep any object. */
    FIXTURE,
    /** A dynamic test. Its objects are its factory's, because the next one may release them. */
    DYNAMIC_TEST,
    /** What a thread that is not JUnit's did, until a test is known to have caused it. */
    THREAD
  }

  /** A fault. Without {@code ownLines}, the finding has the lines of an earlier occurrence. */
  record Fault(Finding finding, CallStack stack, boolean ownLines) {}

  final Phase phase;
  final String name;

  /** The classes of object that may be in use at its end, and the kinds of fault that it allows. */
  final Predicate<Class<?>> keeps;

  final Predicate<String> allows;

  final Map<String, Fault> faults = new LinkedHashMap<>();
  final StackSampler stacks = new StackSampler();
  final SharedPoolUsers sharedPools = new SharedPoolUsers();

  /** For a thread: the scopes that were running while it used pools. */
  final Set<Scope> concurrent = new LinkedHashSet<>();

  /** The scope that was open on the same thread before. A waiting worker runs other tests. */
  @Nullable Scope outer;

  /** The test that a constructor or a dynamic test belongs to, once that is known. */
  @Nullable Scope test;

  /** An earlier double release that made a pool hand this scope an object that was in use. */
  @Nullable Finding harmedBy;

  boolean ended;

  /** A release does not search it, so it also holds objects that have come back or moved on. */
  private final List<AcquiredObject> objects = new ArrayList<>();

  private int capacity = MIN_CAPACITY;

  Scope(Phase phase, String name, Predicate<Class<?>> keeps, Predicate<String> allows) {
    this.phase = phase;
    this.name = name;
    this.keeps = keeps;
    this.allows = allows;
  }

  /** A scope that declares nothing. */
  Scope(Phase phase, String name) {
    this(phase, name, type -> false, findingKind -> false);
  }

  Scope testOrSelf() {
    return test == null ? this : test;
  }

  void add(AcquiredObject object) {
    if (object.scope != this) {
      if (objects.size() >= capacity) {
        compact();
      }
      objects.add(object);
      object.scope = this;
    }
  }

  /** The objects that it acquired, and that nobody has released since. */
  List<AcquiredObject> unreleased() {
    compact();
    return List.copyOf(objects);
  }

  /** Takes over the other scope's objects and faults. */
  void absorb(Scope other) {
    other.unreleased().forEach(this::add);
    other.faults.forEach(faults::putIfAbsent);
    harmedBy = harmedBy == null ? other.harmedBy : harmedBy;
    other.clear();
  }

  /** Gives back its memory, since a thread that it started may refer to it for good. */
  void clear() {
    for (AcquiredObject object : unreleased()) {
      object.scope = null;
    }
    objects.clear();
    faults.clear();
  }

  private void compact() {
    List<AcquiredObject> kept = new ArrayList<>();
    for (AcquiredObject object : objects) {
      if (object.scope == this) {
        // An object that moved on and came back is listed twice, and this skips its second entry.
        object.scope = null;
        if (!object.released) {
          kept.add(object);
        }
      }
    }
    objects.clear();
    for (AcquiredObject object : kept) {
      object.scope = this;
      objects.add(object);
    }
    capacity = Math.max(MIN_CAPACITY, 2 * objects.size());
  }
}
