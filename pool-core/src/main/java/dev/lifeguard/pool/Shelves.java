package dev.lifeguard.pool;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A distributor's shelves, by type and by index. */
final class Shelves<K> {
  private final Map<K, Shelf<K>> byType = new HashMap<>();
  private final List<Shelf<K>> all = new ArrayList<>();

  /** Spares the many pools that have a single type the hashing. */
  private @Nullable Shelf<K> only;

  @Nullable Shelf<K> find(K type) {
    Shelf<K> shelf = only;
    return shelf != null && shelf.type == type ? shelf : byType.get(type);
  }

  void add(Shelf<K> shelf) {
    byType.put(shelf.type, shelf);
    all.add(shelf);
    only = all.size() == 1 ? shelf : null;
  }

  int count() {
    return all.size();
  }

  Shelf<K> get(int index) {
    return all.get(index);
  }

  /** Lets memory follow the live objects. A shelf that stays can only move to a lower index. */
  void shrink() {
    for (int i = all.size() - 1; i >= 0; i--) {
      Shelf<K> shelf = all.get(i);
      if (shelf.size() > 0) {
        shelf.shrink();
      } else {
        byType.remove(shelf.type);
        all.set(i, all.get(all.size() - 1));
        all.remove(all.size() - 1);
        only = all.size() == 1 ? all.get(0) : null;
      }
    }
  }
}
