package dev.lifeguard.e2e;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/** Where the build has put things. */
public final class Build {
  private static final Path MODULE = Path.of(System.getProperty("basedir", "")).toAbsolutePath();

  public static final Path ROOT = MODULE.getParent();
  public static final Path AGENT = ROOT.resolve("agent/target/lifeguard-agent.jar");
  public static final Path CLI = ROOT.resolve("reports/target/lifeguard.jar");
  public static final Path FISHING = MODULE.resolve("target/fishing.jar");
  public static final Path TEST_SOURCES = MODULE.resolve("src/test/java");
  public static final Path TEST_RESOURCES = MODULE.resolve("src/test/resources");

  private Build() {}

  /** A jar that the pom copies for the tests, such as {@code gdx-1.9.10}. */
  public static Path library(String name) {
    Path jar = MODULE.resolve("target/libraries").resolve(name + ".jar");
    if (!Files.isRegularFile(jar)) {
      throw new IllegalArgumentException(jar + " is missing: add it to the copies in the pom");
    }
    return jar;
  }

  /** The test programs and the libraries that they were compiled against. */
  public static List<Path> testClassPath() {
    return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .toList();
  }

  /** An empty folder. It stays until {@code mvn clean}, so that a failure can be looked into. */
  public static Path newFolder(String name) {
    try {
      Path parent = Files.createDirectories(MODULE.resolve("target/e2e"));
      return Files.createTempDirectory(parent, name + "-");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
