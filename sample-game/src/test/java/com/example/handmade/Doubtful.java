package com.example.handmade;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Hand-written pools that are watched only when they are described. */
public final class Doubtful {
  private Doubtful() {}

  public static final class Fixed {}

  public static final class Temporary {}

  public static final class Drained {}

  public static final class Flagged {
    boolean alive;
  }

  public static final class Killed {
    boolean exists;

    void kill() {
      exists = false;
    }
  }

  public static final class Prefilled {
    private final Deque<Fixed> free = new ArrayDeque<>();

    Prefilled(int size) {
      while (free.size() < size) {
        free.push(new Fixed());
      }
    }

    Fixed allocate() {
      return free.poll();
    }

    void release(Fixed object) {
      free.push(object);
    }
  }

  public static final class Group {
    private final List<Killed> members = new ArrayList<>();

    Killed recycle() {
      Killed object = members.stream().filter(member -> !member.exists).findFirst().orElse(null);
      if (object == null) {
        object = new Killed();
        members.add(object);
      }
      object.exists = true;
      return object;
    }
  }

  public static final class FlagScan {
    private final List<Flagged> all = new ArrayList<>();

    Flagged get() {
      for (Flagged object : all) {
        if (!object.alive) {
          object.alive = true;
          return object;
        }
      }
      Flagged object = new Flagged();
      object.alive = true;
      all.add(object);
      return object;
    }
  }

  public static final class Arena {
    private static final List<Temporary> ALL = new ArrayList<>();
    private static int used;

    static Temporary next() {
      if (used == ALL.size()) {
        ALL.add(new Temporary());
      }
      return ALL.get(used++);
    }

    static void resetPool() {
      used = 0;
    }
  }

  public static final class Scratch {
    private static final ThreadLocal<Slots> SLOTS = ThreadLocal.withInitial(Slots::new);

    static Scratch get() {
      Slots slots = SLOTS.get();
      if (slots.all[slots.index] == null) {
        slots.all[slots.index] = new Scratch();
      }
      return slots.all[slots.index++];
    }

    void release() {
      SLOTS.get().index--;
    }

    private static final class Slots {
      final Scratch[] all = new Scratch[4096];
      int index;
    }
  }

  public static final class DrainOnly {
    Drained request() {
      return new Drained();
    }
  }
}
