package shapes;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

// Not pools, or not for certain.

@Found({})
class Cache {
  private final Map<String, Shot> shots = new HashMap<>();

  Shot get(String key) {
    Shot shot = shots.get(key);
    if (shot == null) shots.put(key, shot = new Shot());
    return shot;
  }

  void put(String key, Shot shot) {
    shots.put(key, shot);
  }

  Shot remove(String key) {
    Shot shot = shots.remove(key);
    return shot == null ? new Shot() : shot;
  }
}

@Found({})
class WorkQueue {
  private final Queue<Shot> waiting = new ArrayDeque<>();
  private boolean due;

  void submit(Shot shot) {
    waiting.add(shot);
  }

  Shot next() {
    if (due) waiting.add(new Rocket());
    return waiting.poll();
  }
}

@Found({})
class Registry {
  private final List<Shot> all = new ArrayList<>();

  void add(Shot shot) {
    all.add(shot);
  }

  Shot remove(int index) {
    return index < all.size() ? all.remove(index) : new Shot();
  }
}

@Found({})
class IdAllocator {
  private final Deque<Integer> free = new ArrayDeque<>();
  private int next;

  Integer take() {
    return free.isEmpty() ? Integer.valueOf(next++) : free.pop();
  }

  void give(Integer id) {
    free.push(id);
  }
}

@Found({})
class Workers {
  private final Deque<Worker> idle = new ArrayDeque<>();

  Worker take() {
    return idle.isEmpty() ? new Worker() : idle.pop();
  }

  void give(Worker worker) {
    idle.push(worker);
  }

  static class Worker extends Thread {}
}

@Found({})
class PushBack {
  private final Deque<Shot> unread = new ArrayDeque<>();
  private Iterator<Shot> source;

  Shot read() {
    return unread.isEmpty() ? source.next() : unread.pop();
  }

  void unread(Shot shot) {
    unread.push(shot);
  }
}

@Found({})
class Batcher {
  private final Queue<Object> parts = new ArrayDeque<>();

  void add(Object part) {
    parts.add(part);
  }

  Object build() {
    return parts.size() == 1 ? parts.poll() : new Batch(parts);
  }

  static class Batch {
    Queue<Object> parts;

    Batch(Queue<Object> parts) {
      this.parts = parts;
    }
  }
}

@Found({})
class RingPool {
  private final List<Shot> ring = new ArrayList<>();

  Shot get() {
    Shot shot = ring.size() < 8 ? new Shot() : ring.remove(0);
    ring.add(shot);
    return shot;
  }

  void adopt(Shot shot) {
    ring.add(shot);
  }
}

@Suggested("acquire allocate, release release@0")
class Prefilled {
  private final Heap<Shot> free = new Heap<>();

  Prefilled() {
    for (int i = 0; i < 8; i++) free.add(new Shot());
  }

  Shot allocate() {
    return free.size() == 0 ? null : free.removeLast();
  }

  void release(Shot shot) {
    free.add(shot);
  }
}

@Suggested("acquire get, idle when Shot#alive is false")
class FlagScan {
  private final List<Shot> all = new ArrayList<>();

  Shot get() {
    for (Shot shot : all) if (!shot.isAlive()) return shot;
    Shot shot = new Shot();
    all.add(shot);
    return shot;
  }
}

@Suggested("acquire temp, release_all resetPool")
class FrameArena {
  private static final List<Shot> ALL = new ArrayList<>();
  private static int used;

  static Shot temp() {
    if (used == ALL.size()) ALL.add(new Shot());
    return ALL.get(used++);
  }

  static void resetPool() {
    used = 0;
  }
}

@Suggested("acquire get, release release@this, THREAD_SAFE, PER_THREAD")
class Scratch {
  private static final ThreadLocal<Slots> SLOTS = ThreadLocal.withInitial(Slots::new);

  static Scratch get() {
    Slots slots = SLOTS.get();
    Scratch scratch = slots.all[slots.index];
    if (scratch == null) slots.all[slots.index] = scratch = new Scratch();
    slots.index++;
    return scratch;
  }

  void release() {
    SLOTS.get().index--;
  }

  static class Slots {
    final Scratch[] all = new Scratch[5];
    int index;
  }
}

@Suggested("acquire pop, release push@0")
class IndexStack {
  private final Shot[] pooled = {new Shot(), new Shot()};
  private int index;

  Shot pop() {
    return pooled[index++];
  }

  void push(Shot shot) {
    pooled[--index] = shot;
  }
}

@Suggested("acquire request")
class DrainOnlyPool {
  final List<Shot> free = new ArrayList<>();

  Shot request() {
    try {
      return free.remove(0);
    } catch (IndexOutOfBoundsException e) {
      return new Shot();
    }
  }
}

@Found({})
class Lexer {
  private final Deque<Shot> unread = new ArrayDeque<>();
  private String text;
  private int position;

  Shot next() {
    return unread.isEmpty() ? scan() : unread.pop();
  }

  void unread(Shot token) {
    unread.push(token);
  }

  private Shot scan() {
    return new Shot().at(text.charAt(position++));
  }
}

@Found({})
class OpenAddressingMap {
  private final Shot[] values = new Shot[16];
  private int last;

  Shot computeIfAbsent(int slot, Supplier<Shot> maker) {
    Shot old = values[last++];
    if (old != null) return old;
    Shot made = maker.get();
    values[slot] = made;
    return made;
  }

  void replaceLast(Shot value) {
    values[last] = value;
  }
}
