package dev.lifeguard.agent.bench;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Times a scenario as a game would run it: with no harness to steer the JIT, and no collection to
 * make its objects old. Its arguments are the scenario, the watcher and the number of warm-up
 * iterations. It prints the nanoseconds and the bytes of garbage for a pair.
 */
public final class PlainLoop {
  static final int ITERATIONS = 5;
  static final int ITERATION_MILLIS = 80;

  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);

  private PlainLoop() {}

  public static void main(String[] args) throws Exception {
    Scenario scenario = Scenario.valueOf(args[0]);
    Fixture fixture = new Fixture(scenario, Watcher.valueOf(args[1]));
    int warmUps = Integer.parseInt(args[2]);
    CompletableFuture<String> other =
        scenario.threads() == 1
            ? CompletableFuture.completedFuture("")
            : CompletableFuture.supplyAsync(() -> time(fixture.workForThisThread(), warmUps));
    String figures = time(fixture.workForThisThread(), warmUps);
    other.join();
    fixture.writeCounts();
    System.out.println(figures);
  }

  /** It reads the thread's CPU time, which other processes disturb less than the clock. */
  private static String time(Work work, int warmUps) {
    double[] nanos = new double[ITERATIONS];
    double[] bytes = new double[ITERATIONS];
    for (int iteration = -warmUps; iteration < ITERATIONS; iteration++) {
      long pairs = -work.releases;
      long allocated = -THREADS.getCurrentThreadAllocatedBytes();
      long start = THREADS.getCurrentThreadCpuTime();
      long took = 0;
      while (took < TimeUnit.MILLISECONDS.toNanos(ITERATION_MILLIS)) {
        rounds(work);
        took = THREADS.getCurrentThreadCpuTime() - start;
      }
      pairs += work.releases;
      allocated += THREADS.getCurrentThreadAllocatedBytes();
      nanos[Math.max(0, iteration)] = took / (double) pairs;
      bytes[Math.max(0, iteration)] = allocated / (double) pairs;
    }
    return Table.median(nanos) + " " + Table.median(bytes);
  }

  private static void rounds(Work work) {
    for (int i = 0; i < 256; i++) {
      work.round();
    }
  }
}
