package dev.lifeguard.pool;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A distributor's shelves, by type and by index. */
final class Shelves<K> {
  private final Map<K, Shelf<K>> byType = new HashMap<>();
  private final List<Shelf<K>> all = new ArrayList<>();

  // Two short cuts past the hashing: for a pool with one type, and for enum keys.
  private @Nullable Shelf<K> only;
  private @Nullable Shelf<K>[] byOrdinal = noShelves();

  @Nullable Shelf<K> find(K type) {
    Shelf<K> shelf = only;
    if (shelf == null) {
      int ordinal = ordinal(type);
      shelf = ordinal >= 0 && ordinal < byOrdinal.length ? byOrdinal[ordinal] : null;
    }
    return shelf != null && shelf.type == type ? shelf : byType.get(type);
  }

  void add(Shelf<K> shelf) {
    byType.put(shelf.type, shelf);
    all.add(shelf);
    setShortCuts(shelf.type, shelf);
  }

  int count() {
    return all.size();
  }

  Shelf<K> get(int index) {
    return all.get(index);
  }

  /** Types may come and go without end. A shelf that stays can only move to a lower index. */
  void dropEmpty() {
    for (int i = all.size() - 1; i >= 0; i--) {
      Shelf<K> shelf = all.get(i);
      if (shelf.size() == 0) {
        byType.remove(shelf.type);
        all.set(i, all.get(all.size() - 1));
        all.remove(all.size() - 1);
        setShortCuts(shelf.type, null);
      }
    }
  }

  private void setShortCuts(K type, @Nullable Shelf<K> shelf) {
    only = all.size() == 1 ? all.get(0) : null;
    int ordinal = ordinal(type);
    if (ordinal >= byOrdinal.length) {
      byOrdinal = Arrays.copyOf(byOrdinal, 2 * ordinal + 1);
    }
    if (ordinal >= 0) {
      byOrdinal[ordinal] = shelf;
    }
  }

  @SuppressWarnings("EnumOrdinal") // Only a hint: find checks the shelf that it leads to.
  private static int ordinal(Object type) {
    return type instanceof Enum<?> ? ((Enum<?>) type).ordinal() : -1;
  }

  @SuppressWarnings("unchecked") // Java has no arrays of a generic type.
  private static <K> Shelf<K>[] noShelves() {
    return (Shelf<K>[]) new Shelf<?>[0];
  }
}
