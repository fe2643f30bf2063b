package dev.lifeguard.e2e;

import static org.junit.jupiter.api.Assumptions.abort;

import java.io.File;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Properties;
import java.util.function.IntPredicate;
import java.util.stream.Stream;

/**
 * A JDK to run a program on: the build's own, or one of the homes that the environment variable
 * {@value #OTHERS} lists, separated as in a class path. Asking for one that is absent skips the
 * test.
 */
public record Jdk(Path home, int version) {
  public static final String OTHERS = "LIFEGUARD_TEST_JDKS";

  public static Jdk own() {
    return new Jdk(Path.of(System.getProperty("java.home")), Runtime.version().feature());
  }

  public static Jdk atLeast(int version) {
    return find(found -> found >= version, version + " or later");
  }

  public static Jdk olderThan(int version) {
    return find(found -> found < version, "older than " + version);
  }

  /** One of its programs, such as {@code java} or {@code jcmd}. */
  public String tool(String name) {
    return home.resolve("bin").resolve(name).toString();
  }

  private static Jdk find(IntPredicate wanted, String description) {
    Stream<Jdk> others =
        Arrays.stream(System.getenv().getOrDefault(OTHERS, "").split(File.pathSeparator))
            .filter(home -> !home.isBlank())
            .map(home -> at(Path.of(home)));
    return Stream.concat(Stream.of(own()), others)
        .filter(jdk -> wanted.test(jdk.version))
        .findFirst()
        .orElseGet(() -> abort("Needs a JDK " + description + ": put its home in " + OTHERS));
  }

  private static Jdk at(Path home) {
    Properties release = new Properties();
    try (Reader reader = Files.newBufferedReader(home.resolve("release"))) {
      release.load(reader);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    // The value is quoted, and reads "1.8.0_402" up to Java 8 and "17.0.15" after it.
    String feature = release.getProperty("JAVA_VERSION").replaceAll("\"(?:1\\.)?(\\d+).*", "$1");
    return new Jdk(home, Integer.parseInt(feature));
  }
}
