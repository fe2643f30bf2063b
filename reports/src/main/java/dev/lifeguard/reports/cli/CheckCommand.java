package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.reports.check.Check;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Verdict;
import dev.lifeguard.reports.output.TextReport;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

@Command(
    name = "check",
    description = "Fails if recordings show an error or warning: the gate for CI.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar check target/lifeguard/",
      "  java -jar lifeguard.jar report game.jfr -o baseline.yaml",
      "  java -jar lifeguard.jar check game.jfr --baseline baseline.yaml",
      "",
      "Exit codes: 0 passed, 1 failed, 2 bad input, no pool watched, or a finding may be missing."
    })
final class CheckCommand implements Callable<Integer> {
  @Mixin private Recordings recordings = new Recordings();

  @Mixin private BaselineOption baseline = new BaselineOption();

  @Option(
      names = "--fail-on",
      split = ",",
      paramLabel = "KIND",
      converter = KindConverter.class,
      description =
          "Kinds of finding that fail the check even if they are only info, such as growth.")
  private Set<FindingKind> failOn = EnumSet.noneOf(FindingKind.class);

  /** Refuses a mistyped kind, which would otherwise never fail a check. */
  static final class KindConverter implements ITypeConverter<FindingKind> {
    @Override
    public FindingKind convert(String id) {
      FindingKind kind = FindingKind.of(id.strip().toLowerCase(Locale.ROOT));
      if (kind == FindingKind.OTHER) {
        List<String> known =
            Stream.of(FindingKind.values())
                .filter(each -> each != FindingKind.OTHER)
                .map(FindingKind::id)
                .toList();
        throw new TypeConversionException(
            "'"
                + id
                + "' is not a kind of finding. The kinds are "
                + String.join(", ", known)
                + ".");
      }
      return kind;
    }
  }

  @Override
  public Integer call() throws UsageException, UnreadableRecording {
    Baseline accepted = baseline.read();
    Report report = recordings.read();
    Verdict verdict = report.verdict();
    if (verdict.outcome() == Verdict.Outcome.NOTHING_WATCHED) {
      report.caveats().forEach(Lifeguard::say);
      throw new UsageException(verdict.headline() + " " + verdict.detail());
    }
    Check check = new Check(report, accepted, failOn);
    if (check.passed() && report.partial()) {
      report.caveats().forEach(Lifeguard::say);
      throw new UsageException(
          "A check cannot pass on a partial recording: a finding may be missing.");
    }
    System.out.print(TextReport.check(report, check, Terminal.colors()));
    if (check.whyIncomplete() != null) {
      throw new UsageException("A finding may be missing, because " + check.whyIncomplete() + ".");
    }
    return check.passed() ? Lifeguard.FINE : Lifeguard.FAULTS_FOUND;
  }
}
