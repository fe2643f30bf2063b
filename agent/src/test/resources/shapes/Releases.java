package shapes;

import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;
import java.util.function.*;

// Ways to give objects back.

@Found("acquire get, release put@0, IGNORES_REPEATS, idle free, type Shot")
class ChecksItsList {
  private final List<Shot> free = new ArrayList<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.remove(0);
  }

  void put(Shot shot) {
    if (!free.contains(shot)) free.add(shot);
  }
}

@Found("acquire get, release put@0, IGNORES_REPEATS, idle free, type Shot")
class ChecksAFlag {
  private final List<Shot> free = new ArrayList<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.remove(0);
  }

  void put(Shot shot) {
    if (!shot.isAlive()) return;
    shot.setAlive(false);
    free.add(shot);
  }
}

@Found("acquire get, release put@0, REFUSES_MISUSE, idle free, type Shot")
class ThrowsOnARepeat {
  private final List<Shot> free = new ArrayList<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.remove(0);
  }

  void put(Shot shot) {
    for (Shot idle : free) if (idle == shot) throw new IllegalStateException();
    free.add(shot);
  }
}

@Found("acquire get, release_each putAll@0, release_each putThese@0, idle free, type Shot")
class TakesBatches {
  private final List<Shot> free = new ArrayList<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.remove(0);
  }

  void putAll(Collection<Shot> shots) {
    free.addAll(shots);
  }

  void putThese(Shot... shots) {
    for (Shot shot : shots) if (shot != null) free.add(shot);
  }
}

@Found("acquire get, release_all drain, release_all reset, idle free, type Shot")
class TakesEverythingBack {
  private final Deque<Shot> free = new ArrayDeque<>();
  private final Deque<Shot> used = new ArrayDeque<>();

  Shot get() {
    Shot shot = free.isEmpty() ? new Shot() : free.pop();
    used.push(shot);
    return shot;
  }

  void drain() {
    while (!used.isEmpty()) free.push(used.pop());
  }

  void reset() {
    for (Shot shot : used) free.push(shot);
    used.clear();
  }
}

@Found(
    "acquire get, acquire getIfIdle, release put@0, facade getAt, facade putAll, idle free, type Shot")
class FacadedPool {
  private final Deque<Shot> free = new ArrayDeque<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  Shot getIfIdle() {
    return free.poll();
  }

  Shot getAt(int x) {
    Shot shot = get();
    shot.x = x;
    return shot;
  }

  void put(Shot shot) {
    free.push(shot);
  }

  void putAll(List<Shot> shots) {
    for (Shot shot : shots) put(shot);
  }
}

// Objects may change state unseen, so there can be no verdicts.

@Found(
    "acquire get, release put@0, idle free, type Shot, withheld: SweepsItsOwn.update adds to free in a way that is not understood")
class SweepsItsOwn {
  private final Deque<Shot> free = new ArrayDeque<>();
  private final List<Shot> used = new ArrayList<>();

  Shot get() {
    Shot shot = free.isEmpty() ? new Shot() : free.pop();
    used.add(shot);
    return shot;
  }

  void put(Shot shot) {
    free.push(shot);
  }

  void update() {
    for (Shot shot : used) if (!shot.alive) free.push(shot);
    used.clear();
  }
}

@Found(
    "acquire get, release move@0, idle free, type Shot, withheld: KeepsOnlySome.move keeps an object only on a condition that is not understood")
class KeepsOnlySome {
  private final Deque<Shot> free = new ArrayDeque<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void move(Shot shot) {
    if (++shot.x > 100) free.push(shot);
  }
}

@Found(
    "acquire get, release release@this, idle FREE, type Counted, withheld: Counted.release keeps an object only on a condition that is not understood")
class Counted {
  private static final Deque<Counted> FREE = new ArrayDeque<>();
  private int references;

  static Counted get() {
    return FREE.isEmpty() ? new Counted() : FREE.pop();
  }

  void release() {
    if (--references == 0) FREE.push(this);
  }
}

@Found(
    "acquire get, release put@0, idle free, type Shot, withheld: ShowsItsList.idle gives free, which holds the idle objects, to other code")
class ShowsItsList {
  private final Deque<Shot> free = new ArrayDeque<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void put(Shot shot) {
    free.push(shot);
  }

  Deque<Shot> idle() {
    return free;
  }
}

@Found(
    "acquire get, release put@0, idle free, type Shot, withheld: AddsByReference.putAll gives free, which holds the idle objects, to other code")
class AddsByReference {
  private final Deque<Shot> free = new ArrayDeque<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void put(Shot shot) {
    free.push(shot);
  }

  void putAll(List<Shot> shots) {
    shots.forEach(free::push);
  }
}

@Found(
    "acquire get, release put@0, idle free, type Shot, withheld: HelpsItself.fire takes objects from free for its own use")
class HelpsItself {
  private final Deque<Shot> free = new ArrayDeque<>();
  private final List<Shot> flying = new ArrayList<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void put(Shot shot) {
    free.push(shot);
  }

  void fire() {
    flying.add(free.pop());
  }
}

@Found(
    "acquire get, release put@0, idle FREE, type Shot, withheld: all instances of the class share the idle objects in FREE")
class SharesOneList {
  private static final Deque<Shot> FREE = new ArrayDeque<>();

  Shot get() {
    return FREE.isEmpty() ? new Shot() : FREE.pop();
  }

  void put(Shot shot) {
    FREE.push(shot);
  }
}

@Found("acquire get, release put@0, idle free, type Shot")
class Open {
  protected final Deque<Shot> free = new ArrayDeque<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void put(Shot shot) {
    free.push(shot);
  }
}

class OnlyLooks {
  private final List<Shot> free = new ArrayList<>();

  int idle(Open pool, Shot shot) {
    free.add(shot);
    pool.free.push(new Shot());
    return pool.free.size();
  }
}

class Intrudes extends Open {
  void keep(Shot shot) {
    free.push(shot);
  }
}

@Found(
    "acquire get, release check@0, idle free, type Shot, withheld: KeepsThoseOffScreen.check keeps an object only on a condition that is not understood")
class KeepsThoseOffScreen {
  private final Deque<Shot> free = new ArrayDeque<>();
  private final Set<Integer> screen = new HashSet<>();

  Shot get() {
    return free.isEmpty() ? new Shot() : free.pop();
  }

  void check(Shot shot) {
    if (!screen.contains(shot.x)) free.push(shot);
  }
}
