package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** What a process left behind. Lines of output end in {@code \n} on every system. */
public record Run(int exitCode, String stdout, String stderr, Path folder) {

  /** Requires exit code 0. */
  public Run succeeded() {
    assertThat(exitCode).as("exit code, after:%n%s%s", stdout, stderr).isZero();
    return this;
  }

  /** The one recording in the working folder. */
  public Path recording() {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> recordings = files.filter(file -> file.toString().endsWith(".jfr")).toList();
      assertThat(recordings).as("recordings in %s, after:%n%s", folder, stderr).hasSize(1);
      return recordings.get(0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** What the command line makes of the recording. Each call starts a JVM. */
  public Report report() {
    return Cli.report(recording());
  }

  /**
   * The recording's events of one type, such as {@code lifeguard.Acquire}, as the JDK reads them.
   */
  public List<RecordedEvent> events(String name) {
    try {
      return RecordingFile.readAllEvents(recording()).stream()
          .filter(event -> event.getEventType().getName().equals(name))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The final figures of each of a pool's sites, such as {@code 3 out, 2 back}. */
  public Map<Line, String> sites(Report.Pool pool) {
    Map<Line, String> sites = new HashMap<>();
    events("lifeguard.SiteStatistics").stream()
        .filter(event -> event.getString("pool").equals(pool.name()))
        .sorted(Comparator.comparing(RecordedEvent::getStartTime))
        .forEach(
            event ->
                sites.put(
                    new Line(event.getString("siteFile"), event.getInt("siteLine")),
                    event.getLong("acquires") + " out, " + event.getLong("releases") + " back"));
    return sites;
  }
}
