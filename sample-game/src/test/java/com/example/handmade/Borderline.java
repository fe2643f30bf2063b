package com.example.handmade;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.util.JsonRecyclerPools;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** Classes that discovery can only count or suggest, and a pool that never creates. */
public final class Borderline {
  public static final int ROUNDS = 50;

  public static final class Screen {}

  static final class History {
    private final ArrayDeque<Screen> stack = new ArrayDeque<>();

    void push(Screen screen) {
      stack.push(screen);
    }

    Screen back() {
      return stack.isEmpty() ? new Screen() : stack.pop();
    }
  }

  public static final class Sprite {
    boolean exists = true;
  }

  static final class Group {
    private final List<Sprite> members = new ArrayList<>();

    Sprite firstDead() {
      for (Sprite member : members) {
        if (!member.exists) {
          return member;
        }
      }
      return null;
    }

    Sprite recycle() {
      Sprite sprite = firstDead();
      if (sprite == null) {
        sprite = new Sprite();
        members.add(sprite);
      }
      return sprite;
    }
  }

  static class ArrayPool<T> {
    private final Object[] slots = new Object[2];
    private int count;

    @SuppressWarnings("unchecked")
    T acquire() {
      if (count == 0) {
        return null;
      }
      T item = (T) slots[--count];
      slots[count] = null;
      return item;
    }

    void release(T item) {
      if (count < slots.length) {
        slots[count++] = item;
      }
    }
  }

  static final class LockedArrayPool<T> extends ArrayPool<T> {
    @Override
    synchronized T acquire() {
      return super.acquire();
    }

    @Override
    synchronized void release(T item) {
      super.release(item);
    }
  }

  public static final class Gesture {
    private static final LockedArrayPool<Gesture> POOL = new LockedArrayPool<>();

    static Gesture obtain() {
      Gesture gesture = POOL.acquire();
      return gesture == null ? new Gesture() : gesture;
    }

    void recycle() {
      POOL.release(this);
    }
  }

  private Borderline() {}

  public static void main(String[] args) throws IOException {
    History history = new History();
    Group group = new Group();
    JsonFactory json =
        JsonFactory.builder().recyclerPool(JsonRecyclerPools.newConcurrentDequePool()).build();
    for (int round = 0; round < ROUNDS; round++) {
      history.push(history.back());
      Sprite sprite = group.recycle();
      sprite.exists = true;
      sprite.exists = false;
      Gesture.obtain().recycle();
      try (JsonParser parser = json.createParser("[]")) {
        parser.nextToken();
      }
    }
    Screen screen = history.back();
    history.push(screen);
    history.push(screen); // @sameScreen
    Gesture gesture = Gesture.obtain(); // @acquire
    gesture.recycle(); // @release
    gesture.recycle(); // @again
  }
}
