package shapes;

import java.util.*;

// The same shape each time. What tells a pool from a stack is a name or a reset.

@Found(
    "acquire back, release push@0, SHAPE_ONLY, idle stack, type Shot, withheld: it may be a stack"
        + " or a queue, since it has neither a pool's names nor a reset")
class FreezeHistory {
  private final Deque<Shot> stack = new ArrayDeque<>();

  Shot back() {
    Shot shot = stack.isEmpty() ? new Shot() : stack.pop();
    shot.alive = true;
    shot.x++;
    return shot;
  }

  void push(Shot shot, int due) {
    shot.alive = false;
    shot.x = due;
    stack.push(shot);
  }
}

@Found("acquire a, release b@0, idle c, type Shot")
class WipedOnReturn {
  private final Deque<Shot> c = new ArrayDeque<>();

  Shot a() {
    return c.isEmpty() ? new Shot() : c.pop();
  }

  void b(Shot shot) {
    shot.x = 0;
    c.push(shot);
  }
}

@Found("acquire a, release b@0, idle c")
class ClearedOnReuse {
  private final Deque<StringBuilder> c = new ArrayDeque<>();

  StringBuilder a() {
    StringBuilder text = c.isEmpty() ? new StringBuilder() : c.pop();
    text.setLength(0);
    return text;
  }

  void b(StringBuilder text) {
    c.push(text);
  }
}

@Found("acquire a, release giveBack@0, idle c, type Shot")
class NamedByItsRelease {
  private final Deque<Shot> c = new ArrayDeque<>();

  Shot a() {
    return c.isEmpty() ? new Shot() : c.pop();
  }

  void giveBack(Shot shot) {
    c.push(shot);
  }
}

@Found("acquire acquire, release release@0, REFUSES_MISUSE, NEVER_CREATES")
class SlotPool<T> {
  private final Object[] slots = new Object[4];
  private int count;

  @SuppressWarnings("unchecked")
  T acquire() {
    if (count == 0) return null;
    T item = (T) slots[--count];
    slots[count] = null;
    return item;
  }

  void release(T item) {
    if (holds(item)) throw new IllegalStateException();
    if (count < slots.length) slots[count++] = item;
  }

  private boolean holds(T item) {
    for (int i = 0; i < count; i++) if (slots[i] == item) return true;
    return false;
  }
}

@Suggested("acquire requestShot, release releaseShot@0, withheld: its code is not understood")
class ListsWhatItHandsOutPool {
  private final List<Shot> shots = new ArrayList<>();

  Shot newShot() {
    return new Shot();
  }

  Shot requestShot() {
    if (!shots.isEmpty()) return shots.remove(0);
    Shot shot = newShot();
    shots.add(shot);
    return shot;
  }

  void releaseShot(Shot shot) {
    shots.add(shot);
  }
}

@Suggested("acquire draw, release add@0")
class LootPool {
  private final Deque<Shot> prizes = new ArrayDeque<>();

  Shot draw() {
    return prizes.isEmpty() ? null : prizes.pop();
  }

  void add(Shot prize) {
    prizes.push(prize);
  }
}

@Suggested("acquire recycle, idle when Shot#alive is false")
class SearchInAHelper {
  private final List<Shot> members = new ArrayList<>();

  Shot firstDead(Class<?> kind) {
    for (int i = 0; i < members.size(); i++) {
      Shot shot = members.get(i);
      if (shot != null && !shot.alive && shot.getClass() == kind) return shot;
    }
    return null;
  }

  Shot recycle(Class<? extends Shot> kind) throws ReflectiveOperationException {
    Shot shot = firstDead(kind);
    return shot != null ? shot : add(kind.getConstructor().newInstance());
  }

  Shot add(Shot shot) {
    members.remove(shot);
    members.add(shot);
    return shot;
  }
}

@Found(
    "acquire back, release push@0, SHAPE_ONLY, idle stack, type Page, withheld: it may be a stack"
        + " or a queue, since it has neither a pool's names nor a reset")
class OnlyItsConstructorWrites {
  static class Page {
    final String title;

    Page(String title) {
      this.title = title;
    }
  }

  private final Deque<Page> stack = new ArrayDeque<>();

  Page back() {
    return stack.isEmpty() ? new Page("menu") : stack.pop();
  }

  void push(Page page) {
    stack.push(page);
  }
}
