package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.live.AgentOptions;
import dev.lifeguard.reports.live.FilePattern;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/**
 * The agent's options, as {@code run} and {@code attach} take them. The agent judges the values.
 */
final class AgentFlags {
  @Option(
      names = "--file",
      paramLabel = "F",
      description = "The recording; %%p in its name is the process id. Default: in this folder.")
  private @Nullable Path file;

  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description = "standard, or strict to add use-after-release and stale-state.")
  private @Nullable String level;

  @Option(
      names = "--quarantine",
      description =
          "With strict: delay reuse, so that stale references meet idle objects. Each pool creates"
              + " a few extra objects, which can change play.")
  private boolean quarantine;

  @Option(
      names = "--events",
      paramLabel = "WHICH",
      description = "sampled, or all for an event for every acquire and release.")
  private @Nullable String events;

  @Option(
      names = "--pools",
      paramLabel = "YAML",
      description = "A file that describes hand-written pools.")
  private @Nullable Path pools;

  @Option(
      names = "--packages",
      paramLabel = "NAMES",
      description = "The game's own packages, separated by commas. Other code is a library's.")
  private @Nullable List<String> packages;

  @Option(
      names = "--frame",
      paramLabel = "CLASS#METHOD",
      description = "The method that is one frame, if the game's engine is not a known one.")
  private @Nullable String frame;

  @Option(
      names = "--maxsize",
      paramLabel = "SIZE",
      description = "The most that the recording keeps, such as 64m.")
  private @Nullable String maxsize;

  @Mixin BaselineOption baseline = new BaselineOption();

  FilePattern file(String defaultName) {
    return FilePattern.of(file == null ? Path.of(defaultName) : file);
  }

  /** Paths are made absolute, since the game may run in another folder. */
  AgentOptions options(FilePattern recording) {
    return new AgentOptions()
        .with("file", recording.option())
        .with("level", level)
        .with("quarantine", quarantine ? "true" : null)
        .with("events", events)
        .with("pools", absolute(pools))
        .with("baseline", absolute(baseline.file()))
        .with("packages", packages == null ? null : String.join(":", packages))
        .with("frame", frame)
        .with("maxsize", maxsize);
  }

  private static @Nullable String absolute(@Nullable Path file) {
    return file == null ? null : file.toAbsolutePath().toString();
  }
}
