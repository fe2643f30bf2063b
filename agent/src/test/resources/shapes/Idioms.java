package shapes;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

// Ways to write "remove one, or else make one".

@Found("acquire get, release put@0, idle free, max max, type Shot")
class Capped {
  private final List<Shot> free = new ArrayList<>();
  private int max = 8;

  Shot get() {
    return free.isEmpty() ? new Shot() : free.remove(free.size() - 1);
  }

  void put(Shot shot) {
    if (free.size() < max) free.add(shot);
  }
}

@Found("acquire get, release put@0, create make, clear drop, idle free")
abstract class AbstractFactory<T> {
  private final Deque<T> free = new ArrayDeque<>();

  protected abstract T make();

  void fill(int count) {
    while (count-- > 0) free.push(make());
  }

  T get() {
    T item = free.poll();
    return item != null ? item : make();
  }

  void put(T item) {
    if (item == null) throw new IllegalArgumentException();
    free.push(item);
  }

  void drop() {
    free.clear();
  }
}

@Found("acquire get, release put@0, THREAD_SAFE, idle free")
class SuppliedAndConcurrent<T> {
  private final Queue<T> free = new ConcurrentLinkedQueue<>();
  private final AtomicInteger count = new AtomicInteger();
  private Supplier<T> supplier;

  T get() {
    return Optional.ofNullable(free.poll()).orElseGet(supplier);
  }

  void put(T item) {
    if (count.incrementAndGet() <= 16) free.offer(item);
  }
}

@Found("acquire get, release put@0, type Shot")
class HomeMadeCollection {
  private final Heap<Shot> free = new Heap<>();

  Shot get(int x) {
    return (free.size() > 0 ? free.removeLast() : new Shot()).at(x);
  }

  void put(Shot shot) {
    free.add(shot);
  }
}

@Found("acquire get, release put@0, idle free, type Shot")
class PeekThenRemove {
  private final List<Shot> free = new LinkedList<>();

  Shot get() {
    if (free.isEmpty()) return new Shot();
    Shot shot = free.get(0);
    free.remove(0);
    return shot;
  }

  void put(Shot shot) {
    free.add(0, shot);
  }
}

@Found("acquire get, release put@0, idle free, type Shot")
class RefillsWhenEmpty {
  private final Stack<Shot> free = new Stack<>();

  Shot get() {
    if (free.empty()) grow();
    return free.pop();
  }

  private void grow() {
    for (int i = 0; i < 4; i++) free.push(new Shot());
  }

  void put(Shot shot) {
    free.push(shot);
  }
}

@Found("acquire get, release put@0, THREAD_SAFE, type Shot")
class ArrayAndIndex {
  private Shot[] free = new Shot[4];
  private int count;

  synchronized Shot get() {
    if (count == 0) return new Shot();
    Shot shot = free[--count];
    free[count] = null;
    return shot;
  }

  synchronized void put(Shot shot) {
    if (count == free.length) free = Arrays.copyOf(free, 2 * count);
    free[count++] = shot;
  }
}

@Found("acquire get, release put@0, idle free, type Shot")
class PrivateHelpers {
  private final List<Shot> free = new ArrayList<>();

  PrivateHelpers() {
    store(make());
  }

  Shot get() {
    Shot shot = last(free);
    return shot == null ? make() : shot;
  }

  void put(Shot shot) {
    if (!full()) store(shot);
  }

  private static Shot last(List<Shot> list) {
    return list.isEmpty() ? null : list.remove(list.size() - 1);
  }

  private Shot make() {
    return new Shot();
  }

  private boolean full() {
    return free.size() >= 8;
  }

  private void store(Shot shot) {
    free.add(shot);
  }
}

@Found("acquire get, release Item#close@this, idle free, type Item")
class ReleasedByInnerClass {
  private final Deque<Item> free = new ArrayDeque<>();

  Item get() {
    return free.isEmpty() ? new Item() : free.pop();
  }

  class Item {
    void close() {
      free.push(this);
    }
  }
}

@Found("acquire get, release put@1, type Rocket Shot")
class MapOfLists {
  private final Map<Boolean, Deque<Shot>> free = new HashMap<>();

  Shot get(boolean big) {
    Deque<Shot> list = free.get(big);
    if (list != null && !list.isEmpty()) return list.pop();
    return big ? new Rocket() : new Shot();
  }

  void put(boolean big, Shot shot) {
    free.computeIfAbsent(big, key -> new ArrayDeque<>()).push(shot);
  }
}

@Found("acquire get, release put@0, THREAD_SAFE, PER_THREAD, type Shot")
class PerThread {
  private static final ThreadLocal<Deque<Shot>> FREE = ThreadLocal.withInitial(ArrayDeque::new);

  static Shot get() {
    Shot shot = FREE.get().poll();
    return shot == null ? new Shot() : shot;
  }

  static void put(Shot shot) {
    FREE.get().push(shot);
  }
}

@Found({
  "acquire shot, release putShot@0, idle shots, type Shot",
  "acquire buffer, release putBuffer@0, idle buffers"
})
class TwoPools {
  private final Deque<Shot> shots = new ArrayDeque<>();
  private final Deque<int[]> buffers = new ArrayDeque<>();

  Shot shot() {
    return shots.isEmpty() ? new Shot() : shots.pop();
  }

  int[] buffer() {
    return buffers.isEmpty() ? new int[8] : buffers.pop();
  }

  void putShot(Shot shot) {
    shots.push(shot);
  }

  void putBuffer(int[] buffer) {
    if (buffer.length == 8) buffers.push(buffer);
  }
}

@Found("acquire get, release put@0, type Shot")
class PoolLinkedThroughItsObjects {
  private Shot head;

  Shot get() {
    Shot shot = head;
    if (shot == null) return new Shot();
    head = shot.next;
    return shot;
  }

  void put(Shot shot) {
    shot.next = head;
    head = shot;
  }
}

@Found("acquire spare, release keep@0, idle free, type Shot")
class GameWithAPoolInside {
  private final Deque<Shot> free = new ArrayDeque<>();
  private final List<Shot> flying = new ArrayList<>();
  private int score;

  private Shot spare() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  private void keep(Shot shot) {
    free.push(shot);
  }

  void fire() {
    flying.add(spare());
  }

  void hit(Shot shot) {
    score++;
    keep(shot);
  }

  void update() {
    for (Shot shot : flying) if (shot.x > 100) keep(shot);
  }
}
