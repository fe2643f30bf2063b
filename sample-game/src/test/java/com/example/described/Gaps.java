package com.example.described;

import com.example.kit.Threads;
import java.util.AbstractCollection;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Pools from a pools file that take objects back in ways which the agent may not see. */
public final class Gaps {
  public static final String POOLS_FILE =
      """
      pools:
        - {class: com.example.described.Gaps$Batches, acquire: take, release: give, releaseEach: giveAll}
        - {class: com.example.described.Gaps$HalfDescribed, acquire: take, release: give}
        - {class: com.example.described.Gaps$Rewinding, acquire: take, release: give}
        - {class: com.example.described.Gaps$Peeking, acquire: take, release: give}
      """;

  public static final class InJdkCollection {}

  public static final class InGamesCollection {}

  public static final class Missed {}

  public static final class Rewound {}

  public static final class Peeked {}

  static final class Batches<T> {
    private final Deque<T> idle = new ArrayDeque<>();
    private final Supplier<T> maker;

    Batches(Supplier<T> maker) {
      this.maker = maker;
    }

    T take() {
      return idle.isEmpty() ? maker.get() : idle.pop();
    }

    void give(T object) {
      idle.push(object);
    }

    void giveAll(Collection<T> objects) {
      for (T object : objects) {
        idle.push(object);
      }
    }
  }

  static final class HalfDescribed {
    private final Deque<Missed> idle = new ArrayDeque<>();

    Missed take() {
      return idle.isEmpty() ? new Missed() : idle.pop();
    }

    void give(Missed object) {
      idle.push(object);
    }

    void giveAll(List<Missed> objects) {
      idle.addAll(objects);
    }
  }

  static final class Rewinding {
    private final Rewound[] all = {new Rewound(), new Rewound()};
    private int top;

    Rewound take() {
      return all[top++];
    }

    void give(Rewound last) {
      top--;
    }

    void endFrame() {
      top = 0;
    }
  }

  /** Its methods that the file leaves out take nothing back. */
  static final class Peeking {
    private final Deque<Peeked> idle = new ArrayDeque<>();
    private boolean broken;

    Peeked take() {
      Peeked object = broken ? idle.peek() : idle.poll();
      return object == null ? new Peeked() : object;
    }

    void give(Peeked object) {
      idle.push(object);
    }

    void prewarm() {
      idle.push(new Peeked());
    }

    void clear() {
      idle.clear();
    }
  }

  static final class CountingBag<T> extends AbstractCollection<T> {
    private final List<T> elements;
    private int calls;

    CountingBag(List<T> elements) {
      this.elements = elements;
    }

    @Override
    public int size() {
      calls++;
      return elements.size();
    }

    @Override
    public Iterator<T> iterator() {
      calls++;
      return elements.iterator();
    }
  }

  private Gaps() {}

  public static void main(String[] args) {
    releaseJdkCollections();
    releaseTheGamesCollection();
    releaseByUndescribedMethods();
    handOutTwiceAfterAnotherThreadHadATurn();
  }

  @SuppressWarnings("JdkObsolete")
  private static void releaseJdkCollections() {
    Batches<InJdkCollection> pool = new Batches<>(InJdkCollection::new);
    pool.giveAll(List.of(pool.take(), pool.take()));
    pool.giveAll(Set.of(pool.take()));
    pool.giveAll(new LinkedList<>(List.of(pool.take())));
    pool.giveAll(Collections.unmodifiableList(new ArrayList<>(List.of(pool.take()))));
  }

  private static void releaseTheGamesCollection() {
    Batches<InGamesCollection> pool = new Batches<>(InGamesCollection::new);
    CountingBag<InGamesCollection> bag = new CountingBag<>(List.of(pool.take()));
    pool.giveAll(bag);
    pool.take();
    pool.giveAll(Collections.unmodifiableCollection(bag));
    pool.give(pool.take());
    System.out.println("calls to the bag: " + bag.calls);
  }

  private static void releaseByUndescribedMethods() {
    HalfDescribed pool = new HalfDescribed();
    Rewinding stack = new Rewinding();
    for (int i = 0; i < 10; i++) {
      pool.giveAll(List.of(pool.take()));
      stack.take();
      stack.endFrame();
    }
    pool.give(pool.take());
    stack.give(stack.take());
  }

  private static void handOutTwiceAfterAnotherThreadHadATurn() {
    Peeking pool = new Peeking();
    pool.prewarm();
    pool.give(pool.take());
    Threads.run("loader", () -> pool.give(pool.take()));
    pool.broken = true;
    pool.take();
    pool.take(); // @twice
    pool.broken = false;
    pool.clear();
    Peeked object = pool.take();
    pool.give(object);
    pool.give(object); // @again
  }
}
