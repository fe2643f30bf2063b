package dev.lifeguard.pool.bench;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.CompilerControl;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Releases 64 objects chosen at random from those in use, then acquires 64. The score is for one
 * release and one acquire. Each pool runs in a JVM of its own, so {@link Peer} costs no dispatch.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PoolBenchmark {
  static final int BATCH = 64;
  private static final int BATCHES = 2048;
  private static final Kind[] KINDS = Kind.values();

  @Param(Peers.BASELINE)
  public String pool;

  @Param({"1024", "131072"})
  public int inUse;

  /** How many type keys there are: a power of two, up to 8. */
  @Param({"1", "8"})
  public int types;

  private Peer<Object> peer;
  private Object[] held;
  private int[][] batches;
  private int next;

  @Setup
  @SuppressWarnings("unchecked") // Each peer only gets back what it handed out.
  public void fill() {
    peer = (Peer<Object>) Peers.named(pool, types, inUse / types);
    held = new Object[inUse];
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < inUse; place++) {
      held[place] = peer.acquire(KINDS[place & (types - 1)]);
      places.add(place);
    }
    // Whole shuffles, so that no batch names a place twice.
    Random random = new Random(1);
    batches = new int[BATCHES][BATCH];
    for (int i = 0; i < BATCHES * BATCH; i++) {
      if (i % inUse == 0) {
        Collections.shuffle(places, random);
      }
      batches[i / BATCH][i % BATCH] = places.get(i % inUse);
    }
    // A game's pools are long-lived, so they are in the old generation.
    System.gc();
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void releaseAndAcquire() {
    int[] batch = batches[next++ & (BATCHES - 1)];
    release(batch);
    acquire(batch);
  }

  // Compiled apart, so that the harness's variables do not compete with a pool's for registers.
  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void release(int[] batch) {
    for (int place : batch) {
      peer.release(held[place]);
    }
  }

  @CompilerControl(CompilerControl.Mode.DONT_INLINE)
  private void acquire(int[] batch) {
    for (int place : batch) {
      held[place] = peer.acquire(KINDS[place & (types - 1)]);
    }
  }
}
