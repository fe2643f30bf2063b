package dev.lifeguard.agent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Measures what a benchmark loop hides: frames, memory, collections and start-up. */
final class WholeGame {
  private static final int STARTS = 7;

  /** They stand in for a large game. Only libGDX's own classes are known to be a library's. */
  private static final List<String> LARGE_JARS =
      List.of("gdx-", "byte-buddy-dep-", "assertj-core-");

  private final Path folder;
  private final Path recording;
  private final String agent;

  WholeGame(Path folder) {
    this.folder = folder;
    recording = folder.resolve("game.jfr");
    agent = "-javaagent:" + Watcher.AGENT_JAR + "=file=" + recording;
  }

  void frames() throws IOException, InterruptedException {
    Table.start("10,000 pairs a frame", "median, ms", "99th percentile", "longest");
    for (String option : List.of("-Dbare", agent)) {
      double[] millis = probe(option, List.of("frames"));
      Table.row("%s | %.3f | %.3f | %.3f", title(option), millis[0], millis[1], millis[2]);
    }
    System.out.printf(
        "%nThe recording of those 18 seconds has %d kB.%n", Files.size(recording) / 1000);
  }

  void heap() throws IOException, InterruptedException {
    Table.start(
        "objects in use",
        "we add to each, B",
        "young pause, ms",
        "with us",
        "full collection, ms",
        "with us");
    for (int count : new int[] {100_000, 1_000_000}) {
      double[] bare = probe("-Dbare", List.of("heap", Integer.toString(count)));
      double[] ours = probe(agent, List.of("heap", Integer.toString(count)));
      Table.row(
          "%,d | %.0f | %.1f | %.1f | %.0f | %.0f",
          count, ours[0] - bare[0], bare[1], ours[1], bare[2], ours[2]);
    }
  }

  void searches() throws IOException, InterruptedException {
    Table.start(
        "objects in the heap",
        "our thread, % of a core",
        "collections",
        "longest frame, ms",
        "from a loss to its proof, s");
    for (int count : new int[] {50_000, 1_000_000, 10_000_000}) {
      double[] figures = probe(agent, List.of("searches", Integer.toString(count)));
      String proof = figures[3] < 0 ? "over 60" : String.format(Locale.ROOT, "%.1f", figures[3]);
      Table.row("%,d | %.2f | %.0f | %.2f | %s", count, figures[0], figures[1], figures[2], proof);
    }
  }

  void start() throws IOException, InterruptedException {
    Table.start("classes loaded", "bare, ms", "`-XX:StartFlightRecording` adds", "we add", "ratio");
    List<String> large =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(jar -> LARGE_JARS.stream().anyMatch(new File(jar).getName()::startsWith))
            .toList();
    String jfr = "-XX:StartFlightRecording:filename=" + folder.resolve("plain.jfr");
    List<String> options = List.of("-Dbare", jfr, agent);
    for (List<String> jars : List.of(List.<String>of(), large)) {
      double[][] millis = new double[options.size()][STARTS];
      double classes = 0;
      for (int run = 0; run < STARTS; run++) {
        for (int i = 0; i < options.size(); i++) {
          long start = System.nanoTime();
          classes =
              probe(options.get(i), Stream.concat(Stream.of("start"), jars.stream()).toList())[0];
          millis[i][run] = (System.nanoTime() - start) / 1e6;
        }
      }
      double bare = Table.median(millis[0]);
      double plain = Table.median(millis[1]) - bare;
      double ours = Table.median(millis[2]) - bare;
      Table.row(
          "%s | %.0f | %.0f | %.0f | %.2fx",
          jars.isEmpty() ? "a few" : String.format("%,.0f", classes),
          bare,
          plain,
          ours,
          ours / plain);
    }
  }

  private String title(String option) {
    return (option.equals(agent) ? Watcher.AGENT : Watcher.BARE).title;
  }

  private static double[] probe(String option, List<String> arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.addAll(
        List.of("-Xms512m", "-Xmx512m", option, "-cp", System.getProperty("java.class.path")));
    command.add(Probe.class.getName());
    command.addAll(arguments);
    return numbersFrom(command);
  }

  /** The numbers on the last line that a JVM with these arguments prints. */
  static double[] numbersFrom(List<String> arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(arguments);
    Process process =
        new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD).start();
    List<String> lines =
        new String(process.getInputStream().readAllBytes(), UTF_8).lines().toList();
    if (process.waitFor() != 0) {
      throw new IOException("failed: " + command);
    }
    return Arrays.stream(lines.get(lines.size() - 1).split(" ", -1))
        .mapToDouble(Double::parseDouble)
        .toArray();
  }
}
