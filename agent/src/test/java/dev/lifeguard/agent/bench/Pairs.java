package dev.lifeguard.agent.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.results.RunResult;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Times the shipped agent beside its peers, and checks in each run that it counted exactly. */
final class Pairs {
  private final Path folder;
  private final int forks;

  private record Figure(double nanos, double bytes) {}

  Pairs(Path folder, int forks) {
    this.folder = folder;
    this.forks = forks;
  }

  void compare(List<Scenario> scenarios) throws IOException, RunnerException {
    Table.start("work", "bare, ns", "Netty adds", "we add", "ratio", "must", "our garbage, B");
    for (Scenario scenario : scenarios) {
      Map<Watcher, Figure> figures =
          measure(scenario, List.of(Watcher.BARE, Watcher.NETTY_SAMPLED, Watcher.AGENT));
      Figure bare = figures.get(Watcher.BARE);
      double netty = figures.get(Watcher.NETTY_SAMPLED).nanos() - bare.nanos();
      double ours = figures.get(Watcher.AGENT).nanos() - bare.nanos();
      Table.row(
          "%s | %.1f | %.1f | %.1f | %.2fx | %s | %.2f",
          scenario.title,
          bare.nanos(),
          netty,
          ours,
          ours / netty,
          scenario.must == 0 ? "" : scenario.must + "x",
          Math.max(0, figures.get(Watcher.AGENT).bytes() - bare.bytes()));
    }
  }

  void comparePeers() throws IOException, RunnerException {
    Table.start(Scenario.POOLABLE.title, "ns", "garbage, B");
    List<Watcher> peers = List.of(Watcher.values()).stream().filter(Watcher::isAvailable).toList();
    measure(Scenario.POOLABLE, peers)
        .forEach((peer, it) -> Table.row("%s | %.1f | %.0f", peer.title, it.nanos(), it.bytes()));
  }

  /** The watchers take turns, so that a slow minute of the machine's falls on all alike. */
  private Map<Watcher, Figure> measure(Scenario scenario, List<Watcher> watchers)
      throws IOException, RunnerException {
    Map<Watcher, List<Figure>> runs = new EnumMap<>(Watcher.class);
    for (int fork = 0; fork < forks; fork++) {
      for (Watcher watcher : watchers) {
        runs.computeIfAbsent(watcher, unused -> new ArrayList<>()).add(run(scenario, watcher));
      }
    }
    Map<Watcher, Figure> medians = new EnumMap<>(Watcher.class);
    runs.forEach(
        (watcher, all) ->
            medians.put(
                watcher, new Figure(median(all, Figure::nanos), median(all, Figure::bytes))));
    return medians;
  }

  private Figure run(Scenario scenario, Watcher watcher) throws IOException, RunnerException {
    Path recording = folder.resolve("pairs.jfr");
    Path counts = folder.resolve("counts.txt");
    Files.deleteIfExists(recording);
    List<String> options = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-Dcounts=" + counts));
    options.addAll(watcher.jvmOptions(scenario, recording));
    RunResult result =
        new Runner(
                new OptionsBuilder()
                    .include(PairBenchmark.class.getName())
                    .param("scenario", scenario.name())
                    .param("watcher", watcher.name())
                    .threads(scenario.threads())
                    .forks(1)
                    .jvmArgs(options.toArray(String[]::new))
                    .warmupIterations(4)
                    .warmupTime(TimeValue.milliseconds(250))
                    .measurementIterations(5)
                    .measurementTime(TimeValue.milliseconds(200))
                    .addProfiler(GCProfiler.class)
                    .shouldFailOnError(true)
                    .verbosity(VerboseMode.SILENT)
                    .build())
            .runSingle();
    if (watcher.isAgent() && !countsIn(recording).equals(Files.readString(counts))) {
      throw new AssertionError(
          scenario + ": counted " + countsIn(recording) + ", not " + Files.readString(counts));
    }
    return new Figure(
        result.getPrimaryResult().getStatistics().getPercentile(50),
        result.getSecondaryResults().get("gc.alloc.rate.norm").getScore());
  }

  private static String countsIn(Path recording) throws IOException {
    Map<Integer, Long> acquires = new HashMap<>();
    Map<Integer, Long> releases = new HashMap<>();
    try (RecordingFile events = new RecordingFile(recording)) {
      while (events.hasMoreEvents()) {
        RecordedEvent event = events.readEvent();
        if (event.getEventType().getName().equals("lifeguard.PoolStatistics")) {
          acquires.merge(event.getInt("poolId"), (long) event.getDouble("acquires"), Math::max);
          releases.merge(event.getInt("poolId"), (long) event.getDouble("releases"), Math::max);
        }
      }
    }
    return sum(acquires) + " " + sum(releases);
  }

  private static long sum(Map<Integer, Long> counts) {
    return counts.values().stream().mapToLong(Long::longValue).sum();
  }

  private static double median(List<Figure> figures, ToDoubleFunction<Figure> value) {
    return Table.median(figures.stream().mapToDouble(value).toArray());
  }
}
