package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.agent.yaml.YamlFileException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The baseline that a command is given. */
final class BaselineOption {
  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description =
          "Findings that are known and accepted: a file from '--format baseline', or a JSON report.")
  private @Nullable Path file;

  @Nullable Path file() {
    return file;
  }

  Baseline read() throws UsageException {
    try {
      return file == null ? Baseline.NONE : Baseline.read(file);
    } catch (YamlFileException mistake) {
      throw new UsageException("Cannot use the baseline " + mistake.getMessage());
    }
  }
}
