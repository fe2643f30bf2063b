package dev.lifeguard.agent.discover;

import org.jspecify.annotations.Nullable;

/**
 * Where a value comes from: a root, so many steps into its elements, and a view of what is there.
 * For a field {@code Map<Class, Deque> free}, {@code free.get(k).poll()} is that field at depth 1,
 * seen as {@code TAKEN}. A field at some depth that holds idle objects is called a store.
 */
final class ValueSource {
  enum Root {
    NULL,
    CONSTANT,
    THIS,
    ARGUMENT,
    FIELD,
    /** Just made, by {@code new} or by a factory. */
    FRESH,
    /** The result of an acquire method. */
    ACQUIRED,
    OTHER
  }

  enum View {
    ITSELF,
    /** An element, removed from it. */
    TAKEN,
    /** Its size, or whether it is empty. */
    SIZE,
    /** Whether it holds some object. */
    MEMBERSHIP,
    /** Its class or its capacity, by which a pool may sort or refuse it. */
    TYPE
  }

  static final ValueSource NULL = of(Root.NULL, 0);
  static final ValueSource CONSTANT = of(Root.CONSTANT, 0);
  static final ValueSource THIS = of(Root.THIS, 0);
  static final ValueSource ACQUIRED = of(Root.ACQUIRED, 0);
  static final ValueSource OTHER = of(Root.OTHER, 0);

  private static final int DEEPEST = 3;

  final Root root;
  final View view;
  final int depth;

  /** An argument's position, the place where a fresh object was made, or 1 for a static field. */
  final int index;

  /** A field's class. */
  final String owner;

  /** A field's name; for a fresh object, the nest's method that made it, if any. */
  final String name;

  /** The descriptor of a field, or of a fresh object if it is known. */
  final String type;

  private ValueSource(
      Root root, View view, int depth, int index, String owner, String name, String type) {
    this.root = root;
    this.view = view;
    this.depth = depth;
    this.index = index;
    this.owner = owner;
    this.name = name;
    this.type = type;
  }

  static ValueSource of(Root root, int index) {
    return new ValueSource(root, View.ITSELF, 0, index, "", "", "");
  }

  static ValueSource field(String owner, String name, String type, boolean isStatic) {
    return new ValueSource(Root.FIELD, View.ITSELF, 0, isStatic ? 1 : 0, owner, name, type);
  }

  static ValueSource fresh(int place, String maker, String type) {
    return new ValueSource(Root.FRESH, View.ITSELF, 0, place, "", maker, type);
  }

  /** This, some steps deeper and in another view. */
  ValueSource step(int steps, View next) {
    if (root == Root.NULL || (steps == 0 && next == View.ITSELF)) {
      return this;
    }
    return view != View.ITSELF || depth + steps > DEEPEST || root == Root.OTHER
        ? OTHER
        : new ValueSource(root, next, depth + steps, index, owner, name, type);
  }

  ValueSource element() {
    return step(1, View.ITSELF);
  }

  /** The collection that this was taken from or is an element of. */
  ValueSource container() {
    int level = view == View.ITSELF ? depth - 1 : depth;
    return new ValueSource(root, View.ITSELF, level, index, owner, name, type);
  }

  /** Whether it is the root itself, and that root is of this kind. */
  boolean is(Root kind) {
    return root == kind && depth == 0 && view == View.ITSELF;
  }

  boolean isStore() {
    return root == Root.FIELD && view == View.ITSELF;
  }

  boolean isElement() {
    return view == View.ITSELF && depth > 0;
  }

  boolean comesFrom(ValueSource store) {
    return (view == View.TAKEN || isElement()) && container().equals(store);
  }

  boolean isInFieldOf(ValueSource other) {
    return root == Root.FIELD && name.equals(other.name) && owner.equals(other.owner);
  }

  /** Whether it is a field like {@code next}, whose type is its own class. */
  boolean isLink() {
    return is(Root.FIELD)
        && !isStatic()
        && type.length() == owner.length() + 2
        && type.startsWith(owner, 1);
  }

  boolean isStatic() {
    return root == Root.FIELD && index == 1;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ValueSource that
        && root == that.root
        && view == that.view
        && depth == that.depth
        && index == that.index
        && name.equals(that.name)
        && owner.equals(that.owner);
  }

  @Override
  public int hashCode() {
    return ((name.hashCode() * 31 + index) * 31 + depth) * 31 + root.name().hashCode();
  }
}
