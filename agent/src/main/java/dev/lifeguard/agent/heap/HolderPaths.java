package dev.lifeguard.agent.heap;

import dev.lifeguard.agent.text.Text;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Describes how a search reached an object, leaving out the insides of collections. */
public final class HolderPaths {
  /** A longer path keeps its root and the fields nearest to the object. */
  private static final int MAX_FIELDS = 12;

  private HolderPaths() {}

  /** The fields from a root to the object, such as {@code [Game.world, World.enemies]}. */
  public static List<String> to(HeapSearch search, int index) {
    Deque<String> path = new ArrayDeque<>();
    int child = index;
    for (int parent = search.parentOf(child);
        parent != HeapSearch.NONE;
        parent = search.parentOf(child)) {
      boolean isRoot = search.parentOf(parent) == HeapSearch.NONE;
      String step =
          isRoot || path.size() < MAX_FIELDS
              ? step(search, search.get(parent), search.get(child))
              : null;
      // The nodes of a hand-written linked list repeat one field.
      if (step != null && !step.equals(path.peekFirst())) {
        path.addFirst(step);
      }
      child = parent;
    }
    if (search.get(child) instanceof Thread thread) {
      path.addFirst("thread \"" + Text.plain(thread.getName()) + '"');
    }
    return List.copyOf(path);
  }

  /** The nearest object on the path that is no collection, or {@link HeapSearch#NONE}. */
  public static int holderOf(HeapSearch search, int index) {
    int holder = search.parentOf(index);
    while (holder != HeapSearch.NONE && search.isCollection(search.get(holder))) {
      holder = search.parentOf(holder);
    }
    return holder;
  }

  /** Returns null for a step inside a collection, and if the game has changed the field since. */
  private static @Nullable String step(HeapSearch search, Object parent, Object child) {
    if (parent instanceof Root root) {
      return root.label();
    }
    if (!search.isCollection(parent)) {
      for (ReferenceField field : search.fieldsOf(parent)) {
        if (HeapSearch.valueOf(parent, field) == child) {
          return field.label();
        }
      }
    }
    return null;
  }
}
