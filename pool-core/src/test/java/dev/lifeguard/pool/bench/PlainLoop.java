package dev.lifeguard.pool.bench;

import java.util.Arrays;

/**
 * Runs {@link PoolBenchmark} without JMH, so that the JIT inlines and lays it out as it likes. Its
 * arguments are the benchmark's parameters. It prints the median nanoseconds for a pair.
 */
public final class PlainLoop {
  private static final int WARM_UPS = 4;
  private static final long ITERATION_NANOS = 100_000_000;

  private PlainLoop() {}

  public static void main(String[] args) {
    PoolBenchmark work = new PoolBenchmark();
    work.pool = args[0];
    work.inUse = Integer.parseInt(args[1]);
    work.types = Integer.parseInt(args[2]);
    work.fill();
    double[] nanos = new double[5];
    for (int iteration = -WARM_UPS; iteration < nanos.length; iteration++) {
      long start = System.nanoTime();
      long pairs = 0;
      while (System.nanoTime() - start < ITERATION_NANOS) {
        for (int i = 0; i < 256; i++, pairs += PoolBenchmark.BATCH) {
          work.releaseAndAcquire();
        }
      }
      nanos[Math.max(0, iteration)] = (System.nanoTime() - start) / (double) pairs;
    }
    Arrays.sort(nanos);
    System.out.println(nanos[nanos.length / 2]);
  }
}
