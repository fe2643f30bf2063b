package dev.lifeguard.e2e;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** How to launch a program. By default: under the agent, on the build's JDK, in a new folder. */
public final class Game {
  private final List<String> target;
  private final List<Path> classPath;
  private final List<String> flags = new ArrayList<>();
  private final List<String> lateFlags = new ArrayList<>();
  private final List<String> options = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private final Map<String, String> environment = new HashMap<>();
  private Path folder;
  private Path agent = Build.AGENT;
  private boolean watched = true;
  private Jdk jdk = Jdk.own();
  private Duration limit = Running.DEFAULT_LIMIT;

  private Game(String name, List<String> target, List<Path> classPath) {
    this.folder = Build.newFolder(name);
    this.target = target;
    this.classPath = new ArrayList<>(classPath);
  }

  /** A program in the test sources. */
  public static Game of(Class<?> program) {
    return new Game(program.getSimpleName(), List.of(program.getName()), Build.testClassPath());
  }

  /** A program from elsewhere: a class's name, or an option such as {@code --module=NAME}. */
  public static Game of(String main, List<Path> classPath) {
    return new Game("built", List.of(main), classPath);
  }

  /** A source file that the JVM compiles, for an API that only another library version has. */
  public static Game ofSource(Path file) {
    return new Game("source", List.of(file.toString()), Build.testClassPath());
  }

  /** The shipped fishing game, without its window. */
  public static Game fishing() {
    return jar(Build.FISHING).args("--headless");
  }

  public static Game jar(Path jar) {
    return new Game("jar", List.of("-jar", jar.toString()), List.of());
  }

  public Game args(String... added) {
    arguments.addAll(List.of(added));
    return this;
  }

  /** Agent options, such as {@code events=all}. */
  public Game options(String... added) {
    options.addAll(List.of(added));
    return this;
  }

  /** JVM flags, which come before the agent's. */
  public Game flags(String... added) {
    flags.addAll(List.of(added));
    return this;
  }

  /** JVM flags that come after the agent's. */
  public Game lateFlags(String... added) {
    lateFlags.addAll(List.of(added));
    return this;
  }

  public Game environment(String name, String value) {
    environment.put(name, value);
    return this;
  }

  /** Libraries such as {@code gdx-1.9.10}, each in place of any other version of itself. */
  public Game with(String... libraries) {
    for (String library : libraries) {
      Path jar = Build.library(library);
      classPath.removeIf(entry -> artifact(entry).equals(artifact(jar)));
      classPath.add(0, jar);
    }
    return this;
  }

  public Game on(Jdk other) {
    jdk = other;
    return this;
  }

  /** Uses a copy of the agent's jar. */
  public Game agent(Path jar) {
    agent = jar;
    return this;
  }

  public Game withoutAgent() {
    watched = false;
    return this;
  }

  /** Works in a folder that already exists, such as an earlier run's. */
  public Game in(Path existing) {
    folder = existing;
    return this;
  }

  /** Puts a file in the working folder. */
  public Game file(String name, String content) {
    try {
      Files.writeString(folder.resolve(name), content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public Game within(Duration timeLimit) {
    limit = timeLimit;
    return this;
  }

  /** Runs it to its end, whatever its exit code. */
  public Run run() {
    return start().awaitExit();
  }

  /** Runs it, requires a normal end, and reports on its recording. */
  public Report report() {
    return run().succeeded().report();
  }

  /** Starts it; close the result, so that a failing test leaves no JVM behind. */
  public Running start() {
    return Running.start(command(), environment, folder, limit);
  }

  public List<String> command() {
    List<String> command = new ArrayList<>();
    command.add(jdk.tool("java"));
    command.addAll(flags);
    if (watched) {
      command.add(
          "-javaagent:" + agent + (options.isEmpty() ? "" : "=" + String.join(",", options)));
    }
    command.addAll(lateFlags);
    if (!classPath.isEmpty()) {
      command.add("-cp");
      command.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    }
    command.addAll(target);
    command.addAll(arguments);
    return command;
  }

  private static String artifact(Path jar) {
    return jar.getFileName().toString().replaceFirst("-\\d.*", "");
  }
}
