package dev.lifeguard.reports.check;

import dev.lifeguard.reports.model.Finding;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The findings that a team has accepted: those of an earlier JSON report. */
public final class Baseline {
  public static final Baseline NONE = new Baseline(List.of());

  final List<AcceptedFinding> entries;

  private Baseline(List<AcceptedFinding> entries) {
    this.entries = entries;
  }

  /** Reads a JSON report in any Unicode encoding. The exception's message says what is wrong. */
  public static Baseline read(Path file) throws IOException {
    return new Baseline(BaselineFile.read(file));
  }

  /** The entries that stand for the same fault as a finding, which is one of {@code all}. */
  List<AcceptedFinding> entriesFor(Finding finding, List<Finding> all) {
    return entries.stream()
        .filter(
            entry ->
                entry.hasFingerprintOf(finding)
                    || (entry.isLegacyOnLineOf(finding)
                        && all.stream().noneMatch(entry::hasFingerprintOf)))
        .toList();
  }
}
