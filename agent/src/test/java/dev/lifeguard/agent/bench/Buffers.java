package dev.lifeguard.agent.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import jdk.jfr.consumer.RecordingFile;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times Netty's buffers under the shipped agent, beside the two modes of Netty's leak detector. */
final class Buffers {
  private static final List<Watcher> WATCHERS =
      List.of(Watcher.BARE, Watcher.NETTY_SAMPLED, Watcher.AGENT, Watcher.NETTY_PARANOID);

  private final Path recording;
  private final int forks;

  Buffers(Path folder, int forks) {
    recording = folder.resolve("buffers.jfr");
    this.forks = forks;
  }

  void buffer() throws IOException, RunnerException {
    compare("a pooled buffer: allocate, write, read, release", BufferBenchmark.class, 20);
  }

  void echo() throws IOException, RunnerException {
    compare(
        "a packet echoed on loopback, in bursts of " + EchoBenchmark.BURST,
        EchoBenchmark.class,
        40);
  }

  /** The watchers take turns, so that a slow minute of the machine's falls on all alike. */
  private void compare(String title, Class<?> benchmark, int warmUps)
      throws IOException, RunnerException {
    double[][] nanos = new double[WATCHERS.size()][forks];
    double[][] bytes = new double[WATCHERS.size()][forks];
    for (int fork = 0; fork < forks; fork++) {
      for (int i = 0; i < WATCHERS.size(); i++) {
        RunResult result = run(benchmark, WATCHERS.get(i), warmUps);
        nanos[i][fork] = result.getPrimaryResult().getStatistics().getPercentile(50);
        bytes[i][fork] = result.getSecondaryResults().get("gc.alloc.rate.norm").getScore();
      }
    }
    Table.start(title, "ns", "range", "added", "garbage, B");
    for (int i = 0; i < WATCHERS.size(); i++) {
      DoubleSummaryStatistics range = Arrays.stream(nanos[i]).summaryStatistics();
      Table.row(
          "%s | %.1f | %.1f to %.1f | %.1f | %.1f",
          WATCHERS.get(i).title,
          Table.median(nanos[i]),
          range.getMin(),
          range.getMax(),
          Table.median(nanos[i]) - Table.median(nanos[0]),
          Table.median(bytes[i]));
    }
  }

  private RunResult run(Class<?> benchmark, Watcher watcher, int warmUps)
      throws IOException, RunnerException {
    Files.deleteIfExists(recording);
    List<String> options = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-Djmh.executor=CUSTOM"));
    options.add("-Djmh.executor.class=" + BufferBenchmark.NettyThreads.class.getName());
    // Netty samples by default. A watcher that is one of its modes sets the level again.
    options.add("-Dio.netty.leakDetection.level=disabled");
    options.addAll(watcher.jvmOptions(Scenario.POOLABLE, recording));
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(benchmark.getName())
                    .forks(1)
                    .jvmArgs(options.toArray(String[]::new))
                    .warmupIterations(warmUps)
                    .warmupTime(TimeValue.milliseconds(250))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.milliseconds(200))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    if (watcher.isAgent()) {
      requireCounted(
          result.getBenchmarkResults().iterator().next().getMetadata().getMeasurementOps());
    }
    return result;
  }

  /** An agent that had missed the buffers would look quick. */
  private void requireCounted(long buffers) throws IOException {
    if (RecordingFile.readAllEvents(recording).stream()
        .filter(event -> event.getEventType().getName().equals("lifeguard.PoolStatistics"))
        .noneMatch(event -> event.getDouble("releases") >= buffers)) {
      throw new AssertionError("fewer than " + buffers + " buffers were counted");
    }
  }
}
