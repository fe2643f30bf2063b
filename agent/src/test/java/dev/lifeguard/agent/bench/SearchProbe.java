package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.locks.LockSupport;

/** A game with a heap of a given size, which plays well for a minute and then loses one object. */
final class SearchProbe {
  private static final long FRAME_NANOS = 1_000_000_000 / 60;
  private static final int WARM_FRAMES = 300;
  private static final int FRAMES = 3_600;
  private static final int MAX_FRAMES_TO_VERDICT = 3_600;

  @SuppressWarnings("UnusedVariable") // Only the agent reads the fields.
  private static final class Node {
    Node left;
    Node right;
  }

  private static final Pool<Thing> POOL = PoolMaker.pool(Thing.Marked::new, Integer.MAX_VALUE);
  private static final Deque<Thing> FLYING = new ArrayDeque<>(2_000);
  static Node world;

  private SearchProbe() {}

  /**
   * Prints the percentage of a core that the agent's thread took, the number of collections, the
   * longest frame in milliseconds, and the seconds until the loss was confirmed, or -1.
   */
  static void run(int objects) {
    world = tree(objects);
    System.gc();
    play(WARM_FRAMES);
    long agent = agentThread();
    long collections = collections();
    long cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(agent);
    long start = System.nanoTime();
    double longest = play(FRAMES);
    cpu = ManagementFactory.getThreadMXBean().getThreadCpuTime(agent) - cpu;
    double percent = 100.0 * cpu / (System.nanoTime() - start);
    collections = collections() - collections;

    WeakReference<Thing> lost = new WeakReference<>(FLYING.remove());
    start = System.nanoTime();
    for (int frame = 0; frame < MAX_FRAMES_TO_VERDICT && !lost.refersTo(null); frame++) {
      play(1);
    }
    double seconds = lost.refersTo(null) ? (System.nanoTime() - start) / 1e9 : -1;
    System.out.println(percent + " " + collections + " " + longest + " " + seconds);
  }

  /** Returns the longest frame's work, in milliseconds. */
  private static double play(int frames) {
    long longest = 0;
    for (int frame = 0; frame < frames; frame++) {
      long start = System.nanoTime();
      for (int i = 0; i < 20; i++) {
        FLYING.add(POOL.obtain());
        if (FLYING.size() > 1_000) {
          POOL.free(FLYING.remove());
        }
      }
      long took = System.nanoTime() - start;
      longest = Math.max(longest, took);
      LockSupport.parkNanos(FRAME_NANOS - took);
    }
    return longest / 1e6;
  }

  private static Node tree(int nodes) {
    if (nodes == 0) {
      return null;
    }
    Node node = new Node();
    node.left = tree(nodes / 2);
    node.right = tree((nodes - 1) / 2);
    return node;
  }

  private static long agentThread() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("Lifeguard"))
        .findFirst()
        .orElseThrow()
        .getId();
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }
}
