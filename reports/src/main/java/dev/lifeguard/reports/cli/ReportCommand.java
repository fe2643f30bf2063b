package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.reports.check.KnownFindings;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "report",
    description = "Says what recordings show: findings and each pool's figures.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar report lifeguard-4711.jfr",
      "  java -jar lifeguard.jar report play-test/ --source core/src -o report.html",
      "  java -jar lifeguard.jar report game.jfr --format json",
      "  java -jar lifeguard.jar report game.jfr -o baseline.yaml"
    })
final class ReportCommand implements Callable<Integer> {
  @Mixin private Recordings recordings = new Recordings();
  @Mixin private Rendering rendering = new Rendering();
  @Mixin private BaselineOption baseline = new BaselineOption();

  @Override
  public Integer call() throws UsageException, UnreadableRecording, IOException {
    rendering.validate(recordings.files());
    Baseline accepted = baseline.read();
    rendering.write(new KnownFindings(recordings.read(), accepted), System.out, Terminal.colors());
    return Lifeguard.FINE;
  }
}
