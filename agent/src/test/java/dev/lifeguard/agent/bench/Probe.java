package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Small games that {@link WholeGame} runs with and without the agent. Each prints its figures. */
public final class Probe {
  private static final long FRAME_NANOS = 1_000_000_000 / 60;
  private static final int WARM_FRAMES = 180;
  private static final int FRAMES = 900;

  static Object sink;

  private Probe() {}

  public static void main(String[] args) throws Exception {
    switch (args[0]) {
      case "frames" -> frames();
      case "heap" -> heap(Integer.parseInt(args[1]));
      case "searches" -> SearchProbe.run(Integer.parseInt(args[1]));
      case "dead" -> deadPools(Integer.parseInt(args[1]));
      case "play" -> play(Integer.parseInt(args[1]));
      case "start" -> start(Arrays.copyOfRange(args, 1, args.length));
      default -> throw new IllegalArgumentException(args[0]);
    }
  }

  /** Percentiles, in milliseconds, of the work in a 60 Hz frame of 10,000 pairs. */
  private static void frames() {
    Work work = new Work(Scenario.POOLABLE, PoolMaker.pools(Scenario.POOLABLE, Watcher.BARE));
    double[] millis = new double[FRAMES];
    for (int frame = -WARM_FRAMES; frame < FRAMES; frame++) {
      long start = System.nanoTime();
      for (int pairs = 0; pairs < 10_000; pairs += Work.PAIRS) {
        work.round();
      }
      long took = System.nanoTime() - start;
      millis[Math.max(0, frame)] = took / 1e6;
      LockSupport.parkNanos(FRAME_NANOS - took);
    }
    Arrays.sort(millis);
    System.out.println(
        millis[FRAMES / 2] + " " + millis[FRAMES * 99 / 100] + " " + millis[FRAMES - 1]);
  }

  /** Bytes for each object in use; then milliseconds for a young and for a full collection. */
  private static void heap(int count) throws InterruptedException {
    Pool<Thing> pool = PoolMaker.pool(Thing.Marked::new, Integer.MAX_VALUE);
    pool.free(pool.obtain());
    Thing[] held = new Thing[count];
    long before = usedHeapOnceRecording();
    for (int i = 0; i < count; i++) {
      held[i] = pool.obtain();
    }
    double bytes = (usedHeap() - before) / (double) count;
    long start = System.nanoTime();
    System.gc();
    double full = (System.nanoTime() - start) / 1e6;
    GarbageCollectorMXBean young = ManagementFactory.getGarbageCollectorMXBeans().get(0);
    long collections = young.getCollectionCount();
    long time = young.getCollectionTime();
    while (young.getCollectionCount() < collections + 20) {
      sink = new byte[4096];
    }
    System.out.println(bytes + " " + (young.getCollectionTime() - time) / 20.0 + " " + full);
    sink = List.of(held, pool);
  }

  /** The bytes that stay on the heap after this many pools have been used and dropped. */
  private static void deadPools(int count) throws InterruptedException {
    Pool<Thing> first = PoolMaker.pool(Thing.Marked::new, Integer.MAX_VALUE);
    first.free(first.obtain());
    long before = usedHeapOnceRecording();
    for (int i = 0; i < count; i++) {
      Pool<Thing> pool = PoolMaker.pool(Thing.Marked::new, Integer.MAX_VALUE);
      pool.free(pool.obtain());
    }
    System.out.println(usedHeap() - before);
  }

  /** The microseconds of this thread's CPU time for a frame, once the game is warm. */
  private static void play(int frames) {
    SceneProbe game = new SceneProbe();
    game.create();
    long start = 0;
    for (int frame = -frames; frame < frames; frame++) {
      start = frame == 0 ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() : start;
      game.render();
    }
    System.out.println(
        (ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() - start) / 1e3 / frames);
  }

  /**
   * Loads and links every class of some jars, and plays one frame. It prints how many classes those
   * were, and the time of day at the end of the frame, in milliseconds.
   */
  private static void start(String[] jars) throws Exception {
    int loaded = 0;
    for (String jar : jars) {
      try (ZipFile zip = new ZipFile(jar)) {
        for (ZipEntry entry : Collections.list(zip.entries())) {
          loaded += load(entry.getName()) ? 1 : 0;
        }
      }
    }
    SceneProbe game = new SceneProbe();
    game.create();
    game.render();
    long firstFrame = System.currentTimeMillis();
    // Concatenating would bootstrap method handles, at a cost that differs with the agent.
    System.out.println(String.join(" ", Integer.toString(loaded), Long.toString(firstFrame)));
  }

  private static boolean load(String file) throws ClassNotFoundException {
    if (!file.endsWith(".class") || file.contains("-")) {
      return false;
    }
    try {
      String name = file.substring(0, file.length() - ".class".length()).replace('/', '.');
      sink = Class.forName(name, false, Probe.class.getClassLoader()).getDeclaredConstructors();
      return true;
    } catch (LinkageError needsAnOptionalLibrary) {
      return false;
    }
  }

  /** JFR starts a second after a pool's first use, and its memory is not the objects'. */
  private static long usedHeapOnceRecording() throws InterruptedException {
    Thread.sleep(2_500);
    return usedHeap();
  }

  private static long usedHeap() {
    System.gc();
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
