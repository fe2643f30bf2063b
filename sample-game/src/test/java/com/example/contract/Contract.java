package com.example.contract;

import com.example.kit.Threads;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Plays one scenario on each driver that it is given as {@code class:threads}, and prints its own
 * count for each: "driver type acquires releases created".
 */
public final class Contract<T> {
  private static final int ROUNDS = 2_000;

  /** A pool that is dropped together with its objects has leaked nothing. */
  private static final List<Driver<?>> ALIVE = new ArrayList<>();

  private final Driver<T> driver;
  private final Set<T> seen =
      Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
  private final AtomicLong acquires = new AtomicLong();
  private final AtomicLong releases = new AtomicLong();
  private volatile String type;
  private int forgotten;

  private Contract(Driver<T> driver) {
    this.driver = driver;
  }

  public static void main(String[] args) throws Exception {
    for (String argument : List.of(args).subList(1, args.length)) {
      String[] parts = argument.split(":", -1);
      Driver<?> driver =
          Class.forName(parts[0]).asSubclass(Driver.class).getConstructor().newInstance();
      ALIVE.add(driver);
      new Contract<>(driver).play(args[0], Integer.parseInt(parts[1]));
    }
  }

  private void play(String scenario, int threads) throws Exception {
    switch (scenario) {
      case "healthy" -> Threads.runTogether(threads, this::playWell);
      case "leak" -> leak();
      case "double-release" -> releaseTwice();
      default -> throw new IllegalArgumentException(scenario);
    }

    System.out.printf(
        "%s %s %s %s %s%n",
        driver.getClass().getName(), type, acquires, releases, seen.size() + forgotten);
  }

  private void playWell() {
    try {
      for (int round = 0; round < ROUNDS; round++) {
        nest(1 + round % 4);
      }
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  /** Last in, first out, and never more than four: all that a stack of TempVars allows. */
  private void nest(int depth) throws Exception {
    if (depth > 0) {
      T item = count(driver.acquire());
      nest(depth - 1);
      release(item);
    }
  }

  private void leak() throws Exception {
    try {
      for (int round = 1; round <= ROUNDS; round++) {
        nest(1);
        T item = count(driver.acquireToForget());
        if (round % 20 != 0) {
          release(item);
        } else {
          seen.remove(item);
          forgotten++;
        }
      }
    } catch (ArrayIndexOutOfBoundsException exhausted) {
      // TempVars ends a game this way, at an innocent line.
      System.err.println("exhausted: " + driver.getClass().getName());
    }
  }

  private void releaseTwice() throws Exception {
    T item = count(driver.acquire());
    release(item);
    releases.incrementAndGet();
    try {
      driver.releaseAgain(item);
    } catch (IllegalStateException refused) {
      System.err.println("refused: " + driver.getClass().getName());
    }
  }

  private T count(T item) {
    seen.add(item);
    type = item.getClass().getName();
    acquires.incrementAndGet();
    return item;
  }

  private void release(T item) throws Exception {
    driver.release(item);
    releases.incrementAndGet();
  }
}
