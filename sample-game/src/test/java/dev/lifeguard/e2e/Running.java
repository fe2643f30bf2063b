package dev.lifeguard.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.awaitility.core.ConditionTimeoutException;
import org.junit.jupiter.api.condition.OS;

/** A process that a test has started. Each wait has a time limit, and closing kills it. */
public final class Running implements AutoCloseable {
  public static final Duration DEFAULT_LIMIT = Duration.ofMinutes(2);

  private final Process process;
  private final Path folder;
  private final Path output;
  private final Duration limit;

  private Running(Process process, Path folder, Path output, Duration limit) {
    this.process = process;
    this.folder = folder;
    this.output = output;
    this.limit = limit;
  }

  public static Running start(List<String> command, Path folder, Duration limit) {
    return start(command, Map.of(), folder, limit);
  }

  static Running start(
      List<String> command, Map<String, String> environment, Path folder, Duration limit) {
    // Files never fill up as pipes do. They are kept apart, so the folder holds only its own work.
    Path output = Build.newFolder("output");
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(output.resolve("stdout").toFile())
            .redirectError(output.resolve("stderr").toFile());
    // A JVM announces these on stderr.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    builder.environment().putAll(environment);
    try {
      return new Running(builder.start(), folder, output, limit);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public long pid() {
    return process.pid();
  }

  public Path folder() {
    return folder;
  }

  public String stdout() {
    return read("stdout");
  }

  public String stderr() {
    return read("stderr");
  }

  /** Waits until it has printed the text, on either stream. */
  public Running awaitOutput(String text) {
    waitUntil("printed " + text, () -> !process.isAlive() || printed().contains(text));
    assertThat(printed()).contains(text);
    return this;
  }

  /** Types a line on its standard input. */
  public Running send(String line) {
    try {
      process.getOutputStream().write((line + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return this;
  }

  public Run awaitExit() {
    waitUntil("ended", () -> !process.isAlive());
    return new Run(process.exitValue(), stdout(), stderr(), folder);
  }

  /** Ends it with SIGTERM. Skips the test on Windows, which has no such signal. */
  public Run terminate() {
    assumeTrue(process.supportsNormalTermination(), "Needs POSIX signals");
    process.toHandle().destroy();
    return awaitExit();
  }

  /** Ends it as Ctrl-C does. Skips the test where that signal cannot reach it. */
  public Run interrupt() {
    assumeTrue(OS.LINUX.isCurrentOs(), "Needs Linux, to see whether SIGINT is ignored");
    assumeTrue(catchesSigint(), "SIGINT is ignored, as in a background job of a shell script");
    start(List.of("sh", "-c", "kill -INT " + pid()), folder, limit).awaitExit().succeeded();
    return awaitExit();
  }

  /** Ends it outright, as an IDE's stop button does. */
  public Run kill() {
    close();
    return awaitExit();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly();
  }

  private void waitUntil(String what, Callable<Boolean> done) {
    try {
      await()
          .dontCatchUncaughtExceptions()
          .atMost(limit)
          .pollInterval(Duration.ofMillis(20))
          .until(done);
    } catch (ConditionTimeoutException e) {
      close();
      throw new AssertionError("After " + limit + " it had not " + what + ":\n" + printed(), e);
    }
  }

  private boolean catchesSigint() {
    String status = text(Path.of("/proc", Long.toString(pid()), "status"));
    long caught = Long.parseUnsignedLong(status.replaceAll("(?s).*SigCgt:\\s*(\\w+).*", "$1"), 16);
    return (caught & 0b10) != 0;
  }

  private String printed() {
    return stdout() + stderr();
  }

  private String read(String stream) {
    return text(output.resolve(stream)).replace("\r\n", "\n");
  }

  private static String text(Path file) {
    try {
      // Not readString, which refuses a character that is only half written.
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
