package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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

    private final List<Work> threads = new CopyOnWriteArrayList<>();
    private Pool<Thing>[] pools;

    @Setup
    public void start() throws Exception {
      // A class that loads after its pool would get the entry field, marker or not.
      Class.forName(Thing.class.getName());
      Class.forName(Thing.Recycled.class.getName());
      pools = PoolMaker.pools(scenario, watcher);
      if (System.getProperty("attach") != null) {
        // The pooled class is loaded by now, so it gets no field.
        pools[0].fill(1);
        VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
        self.loadAgent(Watcher.AGENT_JAR, System.getProperty("attach"));
        self.detach();
      }
    }

    @TearDown
    public void writeCounts() throws IOException {
      long acquires = threads.stream().mapToLong(work -> work.acquires).sum();
      long releases = threads.stream().mapToLong(work -> work.releases).sum();
      Files.writeString(Path.of(System.getProperty("counts")), acquires + " " + releases);
    }
  }

  @State(Scope.Thread)
  public static class Player {
    private Work work;

    @Setup
    public void start(Game game) {
      work = new Work(game.scenario, game.pools);
      game.threads.add(work);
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
