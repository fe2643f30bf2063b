package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.diff.Diff;
import dev.lifeguard.reports.output.DiffText;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "diff",
    description =
        "Compares two runs: which findings are fixed, not exercised, unchanged, worse or new.",
    footerHeading = "%nExample:%n",
    footer = {
      "  java -jar lifeguard.jar diff before.jfr after.jfr",
      "",
      "Exit codes: 0 nothing is worse or new, 1 something is, 2 bad input or AFTER is incomplete."
    })
final class DiffCommand implements Callable<Integer> {
  @Parameters(
      index = "0",
      paramLabel = "BEFORE",
      description = "A recording from before the change, or a folder of them.")
  private Path before = Path.of("");

  @Parameters(index = "1", paramLabel = "AFTER", description = "The same from after the change.")
  private Path after = Path.of("");

  @Override
  public Integer call() throws UsageException, UnreadableRecording {
    Diff diff = new Diff(Recordings.of(before).read(), Recordings.of(after).read());
    System.out.print(DiffText.of(diff, Terminal.colors()));
    if (diff.before().partial() || diff.before().mayHideFault()) {
      Lifeguard.say(before + " is incomplete, so a finding may be older than it seems.");
    }
    if (diff.hasRegression()) {
      return Lifeguard.FAULTS_FOUND;
    } else if (diff.isIncomplete()) {
      throw new UsageException(
          after + " is incomplete, so a finding may be missing. 'report' says why.");
    }
    return Lifeguard.FINE;
  }
}
