package dev.lifeguard.reports.bench;

import dev.lifeguard.reports.fixtures.Commands;
import dev.lifeguard.reports.model.Formats;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;

/**
 * Times {@code report} beside Mission Control's headless rules report, as whole processes, on
 * recordings that the agent makes. We get a 256 MB heap; Mission Control gets what it likes.
 */
public final class ReportBenchmark {
  private static final Path FOLDER = Path.of("target", "bench").toAbsolutePath();
  private static final Path OUTPUT = FOLDER.resolve("output.txt");
  private static final int ROUNDS = 5;
  private static final int BURST = 50;

  private ReportBenchmark() {}

  /** The argument lists sizes in events, with commas; 0 is a short run with default options. */
  public static void main(String[] args) throws Exception {
    Files.createDirectories(FOLDER);
    System.out.printf(
        "%nMedians of %d runs, Java %s, %d cores.%n%n",
        ROUNDS, Runtime.version(), Runtime.getRuntime().availableProcessors());
    System.out.println(
        "| events | file | Mission Control | text | JSON | HTML | times as fast (text) | `diff` of two |");
    System.out.println("|---:|---:|---:|---:|---:|---:|---:|---:|");
    for (String events : args[0].split(",", -1)) {
      measure(Integer.parseInt(events));
    }
  }

  private static void measure(int events) throws Exception {
    int acquires = events == 0 ? 100_000 : events / 2;
    String options = "file=game.jfr" + (events == 0 ? "" : ",events=all,maxsize=2000m");
    time(
        Commands.arcade(
            List.of(Commands.agent(options)),
            "cap 99",
            "bursts " + BURST + " " + acquires / BURST,
            "twice"));
    Path file = FOLDER.resolve("game.jfr");

    List<String> diff =
        Commands.lifeguard(List.of("-Xmx256m"), new Object[] {"diff", "game.jfr", "game.jfr"});
    List<List<String>> rivals =
        List.of(missionControl(), diff, ours("text"), ours("json"), ours("html"));
    double[][] seconds = new double[rivals.size()][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      for (int rival = 0; rival < rivals.size(); rival++) {
        seconds[rival][round] = time(rivals.get(rival));
      }
      String page = Files.readString(OUTPUT);
      if (!page.contains(Formats.number(acquires + 1)) || !page.contains("double-release")) {
        throw new IllegalStateException("The report in " + OUTPUT + " is wrong");
      }
    }
    System.out.printf(
        Locale.ROOT,
        "| %,d | %s | %.2f s | %.2f s | %.2f s | %.2f s | %.1f | %.2f s |%n",
        countEvents(file),
        Formats.bytes(Files.size(file)),
        median(seconds[0]),
        median(seconds[2]),
        median(seconds[3]),
        median(seconds[4]),
        median(seconds[0]) / median(seconds[2]),
        median(seconds[1]));
    Files.delete(file);
  }

  private static List<String> ours(String format) {
    return Commands.lifeguard(
        List.of("-Xmx256m"), new Object[] {"report", "game.jfr", "--format", format});
  }

  private static List<String> missionControl() {
    String jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(entry -> entry.matches(".*(openjdk.jmc|owasp|lz4).*\\.jar"))
            .collect(Collectors.joining(File.pathSeparator));
    return Commands.java(
        "-XX:MaxRAMPercentage=60",
        "-cp",
        jars,
        "org.openjdk.jmc.flightrecorder.rules.report.JfrRulesReport",
        "-format",
        "text",
        "game.jfr");
  }

  private static double time(List<String> command) throws Exception {
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(FOLDER.toFile())
            .redirectErrorStream(true)
            .redirectOutput(OUTPUT.toFile());
    long start = System.nanoTime();
    if (builder.start().waitFor() != 0) {
      throw new IllegalStateException(command + " failed; see " + OUTPUT);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static long countEvents(Path file) throws IOException {
    long events = 0;
    try (RecordingFile recording = new RecordingFile(file)) {
      for (; recording.hasMoreEvents(); recording.readEvent()) {
        events++;
      }
    }
    return events;
  }

  private static double median(double[] values) {
    return Arrays.stream(values).sorted().toArray()[values.length / 2];
  }
}
