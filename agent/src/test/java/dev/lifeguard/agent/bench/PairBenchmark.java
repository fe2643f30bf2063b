package dev.lifeguard.agent.bench;

import java.io.IOException;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The time of one release and one acquire. {@link Pairs} runs it. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class PairBenchmark {
  @State(Scope.Benchmark)
  public static class Game {
    @Param public Scenario scenario;
    @Param public Watcher watcher;

    private Fixture fixture;

    @Setup
    public void start() throws Exception {
      fixture = new Fixture(scenario, watcher);
    }

    @TearDown
    public void writeCounts() throws IOException {
      fixture.writeCounts();
    }
  }

  @State(Scope.Thread)
  public static class Player {
    private Work work;

    @Setup
    public void start(Game game) {
      work = game.fixture.workForThisThread();
      // A game's pools and objects are soon old, which changes what a reference store costs.
      System.gc();
    }
  }

  @Benchmark
  @OperationsPerInvocation(Work.PAIRS)
  public void pair(Player player) {
    player.work.round();
  }
}
