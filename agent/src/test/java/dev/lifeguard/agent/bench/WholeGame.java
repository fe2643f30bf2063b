package dev.lifeguard.agent.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;

/** Measures what a benchmark loop hides: frames, memory, collections and start-up. */
final class WholeGame {
  private static final int STARTS = 5;

  /** They stand in for a large game. Only libGDX's own classes are known to be a library's. */
  private static final List<String> LARGE_JARS =
      List.of("gdx-", "byte-buddy-dep-", "assertj-core-");

  private final Path folder;
  private final Path recording;
  private final String agent;

  WholeGame(Path folder) {
    this.folder = folder;
    recording = folder.resolve("game.jfr");
    agent = agentWriting(recording);
  }

  void frames() throws IOException, InterruptedException {
    Table.start("10,000 pairs a frame", "median, ms", "99th percentile", "longest");
    for (String option : List.of("-Dbare", agent)) {
      double[] millis = probe(option, List.of("frames"));
      Table.row("%s | %.3f | %.3f | %.3f", title(option), millis[0], millis[1], millis[2]);
    }
    long played = Files.size(recording);
    probe(agent, List.of("start"));
    System.out.printf(
        Locale.ROOT,
        "%nThe recording of those 18 seconds has %d kB, and grows by %.2f MB a minute.%n",
        played / 1000,
        (played - Files.size(recording)) / 1e6 * 60 / 18);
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
    Table.start("pools used and dropped", "what stays on a 512 MB heap, MB");
    for (int count : new int[] {1_000, 100_000, 1_000_000}) {
      Table.row(
          "%,d | %.1f", count, probe(agent, List.of("dead", Integer.toString(count)))[0] / 1e6);
    }
  }

  /** The games run at the same time, since each mostly waits for its next frame. */
  void searches() throws InterruptedException, ExecutionException {
    Table.start(
        "objects in the heap",
        "our thread, % of a core",
        "collections",
        "longest frame, ms",
        "from a loss to its proof, s");
    Map<Integer, FutureTask<double[]>> games = new LinkedHashMap<>();
    for (int count : new int[] {50_000, 1_000_000, 10_000_000}) {
      String option = agentWriting(folder.resolve("searches-" + count + ".jfr"));
      games.put(
          count,
          new FutureTask<>(() -> probe(option, List.of("searches", Integer.toString(count)))));
      new Thread(games.get(count)).start();
    }
    for (int count : games.keySet()) {
      double[] figures = games.get(count).get();
      String proof = figures[3] < 0 ? "over 60" : String.format(Locale.ROOT, "%.1f", figures[3]);
      Table.row("%,d | %.2f | %.0f | %.2f | %s", count, figures[0], figures[1], figures[2], proof);
    }
  }

  void start() throws IOException, InterruptedException {
    Table.start(
        "classes loaded",
        "until",
        "bare, ms",
        "`-XX:StartFlightRecording` adds",
        "Lifeguard adds",
        "ratio",
        "target");
    List<String> large =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(jar -> LARGE_JARS.stream().anyMatch(new File(jar).getName()::startsWith))
            .toList();
    String jfr = "-XX:StartFlightRecording:filename=" + folder.resolve("plain.jfr");
    List<String> options = List.of("-Dbare", jfr, agent);
    for (List<String> jars : List.of(List.<String>of(), large)) {
      double[][] toFrame = new double[options.size()][STARTS];
      double[][] toExit = new double[options.size()][STARTS];
      double classes = 0;
      for (int run = 0; run < STARTS; run++) {
        for (int i = 0; i < options.size(); i++) {
          long start = System.currentTimeMillis();
          double[] figures =
              probe(options.get(i), Stream.concat(Stream.of("start"), jars.stream()).toList());
          toExit[i][run] = (double) (System.currentTimeMillis() - start);
          toFrame[i][run] = figures[1] - start;
          classes = figures[0];
        }
      }
      String title =
          jars.isEmpty() ? "a small game's" : String.format(Locale.ROOT, "%,.0f more", classes);
      printStart(title, "the first frame", toFrame, jars.isEmpty() ? 0.75 : 0);
      printStart(title, "the exit", toExit, 2);
    }
  }

  /** The game's thread, under each level. */
  void levels(int forks) throws IOException, InterruptedException {
    Table.start("a small scene2d game", "a frame, µs", "times bare");
    String strict = agent + ",level=strict";
    List<String> titles = List.of("bare", "standard", "strict", "strict, with quarantine");
    List<String> options = List.of("-Dbare", agent, strict, strict + ",quarantine=true");
    double[][] micros = new double[options.size()][forks];
    for (int fork = 0; fork < forks; fork++) {
      for (int i = 0; i < options.size(); i++) {
        micros[i][fork] = probe(options.get(i), List.of("play", "15000"))[0];
      }
    }
    for (int i = 0; i < options.size(); i++) {
      double ratio = Table.median(micros[i]) / Table.median(micros[0]);
      Table.row("%s | %s | %.2f", titles.get(i), Table.range("%.1f", micros[i]), ratio);
    }
  }

  /** {@code millis} has the runs of the bare JVM, of JFR and of the agent. 0 is no target. */
  private static void printStart(String title, String until, double[][] millis, double must) {
    double[] plain = Table.minusMedianOf(millis[1], millis[0]);
    double[] ours = Table.minusMedianOf(millis[2], millis[0]);
    double ratio = Table.median(ours) / Table.median(plain);
    Table.row(
        "%s | %s | %s | %s | %s | %.2f | %s",
        title,
        until,
        Table.range("%,.0f", millis[0]),
        Table.range("%,.0f", plain),
        Table.range("%,.0f", ours),
        ratio,
        must == 0 ? "" : Table.target(must, ratio));
  }

  private static String agentWriting(Path file) {
    return "-javaagent:" + Watcher.AGENT_JAR + "=file=" + file;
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
