package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Verdict;
import dev.lifeguard.reports.output.Baseline;
import dev.lifeguard.reports.output.Check;
import dev.lifeguard.reports.output.TextReport;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    description = "Fails if recordings show an error or warning: the gate for CI.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar check target/lifeguard/",
      "  java -jar lifeguard.jar report game.jfr -o known.json",
      "  java -jar lifeguard.jar check game.jfr --baseline known.json",
      "",
      "Exit codes: 0 passed, 1 failed, 2 bad input or no pool watched."
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin private Recordings recordings = new Recordings();

  @Option(
      names = "--baseline",
      paramLabel = "REPORT.json",
      description = "An earlier JSON report. Its findings are accepted, also if lines have moved.")
  private @Nullable Path baseline;

  @Override
  public Integer call() throws UsageException, UnreadableRecording {
    Baseline accepted = readBaseline();
    Report report = recordings.read();
    Verdict verdict = report.verdict();
    if (verdict.outcome() == Verdict.Outcome.NOTHING_WATCHED) {
      report.caveats().forEach(Lifeguard::say);
      throw new UsageException(verdict.headline() + " " + verdict.detail());
    }
    Check check = Check.of(report, accepted);
    if (check.passed() && report.partial()) {
      report.caveats().forEach(Lifeguard::say);
      throw new UsageException(
          "A check cannot pass on a partial recording: a finding may be missing.");
    }
    System.out.print(TextReport.check(report, check, Terminal.ink()));
    return check.passed() ? Lifeguard.FINE : Lifeguard.FAULTS_FOUND;
  }

  private Baseline readBaseline() throws UsageException {
    try {
      return baseline == null ? Baseline.NONE : Baseline.read(baseline);
    } catch (IOException failure) {
      throw new UsageException("Cannot use the baseline " + baseline, failure);
    }
  }
}
