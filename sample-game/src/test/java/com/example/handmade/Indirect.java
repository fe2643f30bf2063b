package com.example.handmade;

import com.example.kit.Threads;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicInteger;

/** Misuses hand-written pools that it calls only through an interface. */
public final class Indirect {
  public static final class MadeHere {}

  public static final class FromAFactory {}

  public static final class Raced {}

  interface Source<T> {
    T take();

    void give(T object);
  }

  static final class Plain implements Source<MadeHere> {
    private final Deque<MadeHere> idle = new ArrayDeque<>();

    @Override
    public MadeHere take() {
      return idle.isEmpty() ? new MadeHere() : idle.pop();
    }

    @Override
    public void give(MadeHere object) {
      idle.push(object);
    }
  }

  interface Lender {
    FromAFactory lend();

    void takeBack(FromAFactory object);

    static Lender create() {
      return new Lender() {
        private final Deque<FromAFactory> idle = new ArrayDeque<>();

        @Override
        public FromAFactory lend() {
          return idle.isEmpty() ? new FromAFactory() : idle.pop();
        }

        @Override
        public void takeBack(FromAFactory object) {
          idle.push(object);
        }
      };
    }
  }

  /** An atomic counter does not make it thread-safe. */
  static final class Counting {
    private final Deque<Raced> idle = new ArrayDeque<>();
    private final AtomicInteger calls = new AtomicInteger();

    Raced take() {
      if (calls.incrementAndGet() == 10) {
        intrude(this);
      }
      return idle.isEmpty() ? new Raced() : idle.pop();
    }

    void give(Raced object) {
      idle.push(object);
    }
  }

  private Indirect() {}

  public static void main(String[] args) {
    Source<MadeHere> source = new Plain();
    Lender lender = Lender.create();
    Counting counting = new Counting();
    for (int i = 0; i < 200_000; i++) {
      MadeHere one = source.take(); // @MadeHere-acquire
      source.give(one); // @MadeHere-first
      FromAFactory other = lender.lend(); // @FromAFactory-acquire
      lender.takeBack(other); // @FromAFactory-first
      if (i == 190_000) {
        source.give(one); // @MadeHere-again
        lender.takeBack(other); // @FromAFactory-again
      }
      counting.give(counting.take());
    }
  }

  private static void intrude(Counting pool) {
    Threads.run("intruder", () -> pool.give(pool.take())); // @Raced
  }
}
