package dev.lifeguard.agent.bench;

import dev.lifeguard.agent.bench.Harness.Figure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.openjdk.jmh.runner.RunnerException;

/** Times the shipped agent beside its peers, and checks in each run that it counted exactly. */
final class Pairs {
  private final Path folder;
  private final int forks;

  Pairs(Path folder, int forks) {
    this.folder = folder;
    this.forks = forks;
  }

  /** A scenario with no target gets one JVM of each watcher, in one harness. */
  void compare(List<Scenario> scenarios) throws IOException, InterruptedException, RunnerException {
    Table.start(
        "work",
        "harness",
        "bare, ns",
        "Netty adds",
        "Lifeguard adds",
        "ratio",
        "target",
        "garbage, B");
    for (Scenario scenario : scenarios) {
      if (scenario.must == 0) {
        compare(scenario, Harness.PLAIN_LOOP, 1);
      } else {
        compare(scenario, Harness.JMH, forks);
        compare(scenario, Harness.PLAIN_LOOP, forks);
      }
    }
  }

  void comparePeers() throws IOException, InterruptedException, RunnerException {
    Table.start(Scenario.POOLABLE.title, "ns", "garbage, B");
    for (Watcher peer : Watcher.values()) {
      if (peer.isAvailable()) {
        Figure figure = run(Scenario.POOLABLE, Harness.PLAIN_LOOP, peer);
        Table.row("%s | %,.1f | %,.0f", peer.title, figure.nanos(), figure.bytes());
      }
    }
  }

  /** The watchers take turns, so that a slow minute of the machine's falls on all alike. */
  private void compare(Scenario scenario, Harness harness, int jvms)
      throws IOException, InterruptedException, RunnerException {
    double[] bare = new double[jvms];
    double[] netty = new double[jvms];
    double[] ours = new double[jvms];
    double[] garbage = new double[jvms];
    for (int jvm = 0; jvm < jvms; jvm++) {
      Figure unwatched = run(scenario, harness, Watcher.BARE);
      netty[jvm] = run(scenario, harness, Watcher.NETTY_SAMPLED).nanos();
      Figure watched = run(scenario, harness, Watcher.AGENT);
      bare[jvm] = unwatched.nanos();
      ours[jvm] = watched.nanos();
      garbage[jvm] = Math.max(0, watched.bytes() - unwatched.bytes());
    }
    double[] nettyAdds = Table.minusMedianOf(netty, bare);
    double[] weAdd = Table.minusMedianOf(ours, bare);
    double ratio = Table.median(weAdd) / Table.median(nettyAdds);
    Table.row(
        "%s | %s | %s | %s | %s | %.2f | %s | %.1f",
        scenario.title,
        harness.title,
        Table.range("%.1f", bare),
        Table.range("%.1f", nettyAdds),
        Table.range("%.1f", weAdd),
        ratio,
        scenario.must == 0 ? "" : Table.target(scenario.must, ratio),
        Table.median(garbage));
  }

  private Figure run(Scenario scenario, Harness harness, Watcher watcher)
      throws IOException, InterruptedException, RunnerException {
    Path recording = folder.resolve("pairs.jfr");
    Path counts = folder.resolve("counts.txt");
    Files.deleteIfExists(recording);
    List<String> options = new ArrayList<>(List.of("-Xms1g", "-Xmx1g", "-Dcounts=" + counts));
    options.addAll(watcher.jvmOptions(scenario, recording));
    Figure figure = harness.run(scenario, watcher, options);
    if (watcher.isAgent() && !countsIn(recording).equals(Files.readString(counts))) {
      throw new AssertionError(
          scenario + ": counted " + countsIn(recording) + ", not " + Files.readString(counts));
    }
    return figure;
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
}
