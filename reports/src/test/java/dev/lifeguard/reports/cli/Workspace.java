package dev.lifeguard.reports.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.lifeguard.reports.fixtures.Commands;
import dev.lifeguard.reports.fixtures.JsonTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A folder in which a test starts processes. Closing it ends those that are left. */
final class Workspace implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  final Path folder;
  private final List<Process> started = new ArrayList<>();

  /** Its name has what a path must survive on its way into the agent's options. */
  Workspace(Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve("Bob's games, 100%p"));
  }

  Child start(List<String> command) throws IOException {
    Path out = folder.resolveSibling(started.size() + ".out");
    Path err = folder.resolveSibling(started.size() + ".err");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    started.add(process);
    return new Child(process, out, err);
  }

  /** Runs a command of lifeguard.jar, which must end with that exit code. */
  Child lifeguard(int exitCode, Object... arguments) throws Exception {
    return start(Commands.lifeguard(arguments)).awaitExit(exitCode);
  }

  JsonTree report(String recording) throws Exception {
    return JsonTree.parse(lifeguard(0, "report", recording, "--format", "json").out());
  }

  @Override
  public void close() {
    for (Process process : started) {
      process.descendants().forEach(ProcessHandle::destroyForcibly);
      process.destroyForcibly().onExit().join();
    }
  }

  record Child(Process process, Path outFile, Path errFile) {
    String out() throws IOException {
      return Files.readString(outFile, ISO_8859_1);
    }

    String err() throws IOException {
      return Files.readString(errFile, ISO_8859_1);
    }

    Child awaitOut(String text) {
      await().atMost(PATIENCE).untilAsserted(() -> assertThat(out()).as(err()).contains(text));
      return this;
    }

    Child awaitExit(int exitCode) throws Exception {
      assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)).as(err()).isTrue();
      assertThat(process.exitValue()).as(err()).isEqualTo(exitCode);
      return this;
    }

    /** Has a listening game play moves. The last must not have been played before. */
    void play(String... moves) throws IOException {
      process.getOutputStream().write((String.join("\n", moves) + "\n").getBytes(UTF_8));
      process.getOutputStream().flush();
      awaitOut(moves[moves.length - 1] + System.lineSeparator());
    }

    void endInput() throws IOException {
      process.getOutputStream().close();
    }
  }
}
