package dev.lifeguard.agent.bench;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Prints the agent's tables of docs/performance.md. The arguments are the number of JVMs for each
 * figure, and {@code all} or a list of parts with commas between: scenario names, {@code pairs},
 * {@code peers}, {@code buffer}, {@code echo}, {@code frames}, {@code heap}, {@code searches},
 * {@code start}, {@code tests}.
 */
public final class Compare {
  private Compare() {}

  public static void main(String[] args) throws Exception {
    hideUnpackedAgent();
    Path folder = Files.createDirectories(Path.of("target", "bench").toAbsolutePath());
    List<String> parts = List.of(args[1].toLowerCase(Locale.ROOT).split(",", -1));
    boolean all = parts.contains("all");
    System.out.printf(
        "JDK %s, %s, %d cores%n",
        Runtime.version(),
        System.getProperty("os.arch"),
        Runtime.getRuntime().availableProcessors());

    Pairs pairs = new Pairs(folder, Integer.parseInt(args[0]));
    List<Scenario> scenarios =
        Stream.of(Scenario.values())
            .filter(
                it ->
                    all
                        || parts.contains("pairs")
                        || parts.contains(it.name().toLowerCase(Locale.ROOT)))
            .toList();
    if (!scenarios.isEmpty()) {
      pairs.compare(scenarios);
    }
    if (all || parts.contains("peers")) {
      pairs.comparePeers();
    }
    Buffers buffers = new Buffers(folder, Integer.parseInt(args[0]));
    if (all || parts.contains("buffer")) {
      buffers.buffer();
    }
    if (all || parts.contains("echo")) {
      buffers.echo();
    }
    WholeGame game = new WholeGame(folder);
    if (all || parts.contains("frames")) {
      game.frames();
    }
    if (all || parts.contains("heap")) {
      game.heap();
    }
    if (all || parts.contains("searches")) {
      game.searches();
    }
    if (all || parts.contains("start")) {
      game.start();
    }
    if (all || parts.contains("levels")) {
      game.levels(Integer.parseInt(args[0]));
    }
    if (all || parts.contains("tests")) {
      TestCost.compare(Integer.parseInt(args[0]));
    }
  }

  /** The JVMs that we start inherit the class path, where these classes would shadow the jar's. */
  private static void hideUnpackedAgent() {
    System.setProperty(
        "java.class.path",
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator, -1))
            .filter(entry -> !Path.of(entry).endsWith(Path.of("target", "classes")))
            .collect(Collectors.joining(File.pathSeparator)));
  }
}
