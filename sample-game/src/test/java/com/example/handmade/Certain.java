package com.example.handmade;

import com.badlogic.gdx.utils.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Hand-written pools that discovery must find. Each is used with a pooled class of its own. */
public final class Certain {
  private Certain() {}

  public static final class Plain {}

  public static final class Guarded {}

  public static final class Listed {}

  public static final class Batched {}

  public static class Pipe {}

  public static final class MovingPipe extends Pipe {}

  public static final class Mapped {}

  public static final class Indexed {}

  public static final class FreeList<T> {
    private final List<T> free = new ArrayList<>();
    private final Supplier<T> factory;
    private final int max;

    FreeList(Supplier<T> factory, int max) {
      this.factory = factory;
      this.max = max;
    }

    T newObject() {
      return free.isEmpty() ? factory.get() : free.remove(free.size() - 1);
    }

    void free(T object) {
      if (free.size() < max) {
        free.add(object);
      }
    }
  }

  public static final class GuardedFifo {
    private final List<Guarded> free = new ArrayList<>();

    Guarded get() {
      return free.isEmpty() ? new Guarded() : free.remove(0);
    }

    void free(Guarded object) {
      if (!free.contains(object)) {
        free.add(object);
      }
    }
  }

  public abstract static class ActiveAndFree<T> {
    private final Array<T> active = new Array<>();
    private final Array<T> free = new Array<>();

    protected abstract T make();

    T obtain() {
      T object = free.size == 0 ? make() : free.pop();
      active.add(object);
      return object;
    }

    void free(T object) {
      active.removeValue(object, true);
      free.add(object);
    }

    void freeEverything() {
      free.addAll(active);
      active.clear();
    }

    void dispose() {
      active.clear();
      free.clear();
    }
  }

  public static final class OnlyBulk {
    private static final Set<Batched> FREE = new HashSet<>();

    static Batched get() {
      if (FREE.isEmpty()) {
        return new Batched();
      }
      Batched object = FREE.iterator().next();
      FREE.remove(object);
      return object;
    }

    static void recycle(Set<Batched> objects) {
      FREE.addAll(objects);
    }
  }

  public static final class FieldForEachKey {
    private static final Deque<Pipe> STILL = new ArrayDeque<>();
    private static final Deque<Pipe> MOVING = new ArrayDeque<>();

    static Pipe get(boolean moving) {
      if (moving) {
        return MOVING.isEmpty() ? new MovingPipe() : MOVING.pop();
      }
      return STILL.isEmpty() ? new Pipe() : STILL.pop();
    }

    static void giveBack(Pipe pipe) {
      (pipe instanceof MovingPipe ? MOVING : STILL).push(pipe);
    }
  }

  public static final class MapOfLists {
    private final Map<String, Deque<Mapped>> free = new HashMap<>();

    Mapped obtain(String key) {
      Mapped object = free.computeIfAbsent(key, unused -> new ArrayDeque<>()).poll();
      return object == null ? new Mapped() : object;
    }

    void free(Mapped object, String key) {
      free.get(key).push(object);
    }
  }

  public static final class Delegating {
    static final FreeList<Delegating> POOL = new FreeList<>(Delegating::new, 1000);

    void recycle() {
      POOL.free(this); // @delegating-inside
    }
  }

  public static final class OwnPool {
    private static final List<OwnPool> FREE = new ArrayList<>();
    int x;

    static OwnPool retain() {
      return retain(0);
    }

    static OwnPool retain(int x) {
      OwnPool object = FREE.isEmpty() ? new OwnPool() : FREE.remove(FREE.size() - 1);
      object.x = x;
      return object;
    }

    void release() {
      FREE.add(this);
    }
  }

  public static final class Linked {
    private static Linked head;
    private Linked next;

    static Linked obtain() {
      Linked object = head;
      if (object == null) {
        return new Linked();
      }
      head = object.next;
      return object;
    }

    void recycle() {
      next = head;
      head = this;
    }
  }

  public static final class ArrayAndIndex {
    private final Indexed[] free = new Indexed[64];
    private int count;

    Indexed take() {
      return count == 0 ? new Indexed() : free[--count];
    }

    void give(Indexed object) {
      if (count < free.length) {
        free[count++] = object;
      }
    }
  }
}
