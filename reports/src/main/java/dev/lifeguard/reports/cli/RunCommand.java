package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.reports.check.KnownFindings;
import dev.lifeguard.reports.jfr.JfrFile;
import dev.lifeguard.reports.jfr.JfrFiles;
import dev.lifeguard.reports.live.FilePattern;
import dev.lifeguard.reports.live.Launch;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "run",
    description = "Runs a game under the agent, then reports.",
    showEndOfOptionsDelimiterInUsageHelp = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar run -- java -jar game.jar",
      "  java -jar lifeguard.jar run --level strict -o report.html -- ./start.sh",
      "",
      "The report goes to stderr, or to OUT. The exit code is the command's own."
    })
final class RunCommand implements Callable<Integer> {
  @Mixin private AgentFlags agent = new AgentFlags();
  @Mixin private Rendering rendering = new Rendering();

  @Parameters(
      arity = "1..*",
      paramLabel = "COMMAND",
      description = "Any command line. Every JVM that it starts gets the agent.")
  private List<String> command = new ArrayList<>();

  @Override
  public Integer call() throws UsageException, IOException, InterruptedException {
    rendering.validate(List.of());
    Baseline baseline = agent.baseline.read();
    // Our own pid in the name keeps apart the recordings of two runs in one folder.
    FilePattern recordings = agent.file("lifeguard-" + ProcessHandle.current().pid() + "-%p.jfr");
    Map<Path, FileTime> earlier = recordings.existing();
    Launch launch = Launch.start(command, agent.options(recordings));
    int exitCode = Lifeguard.BAD_INPUT;
    try {
      exitCode =
          launch.waitFor(
              game ->
                  Lifeguard.say(
                      "Waiting for process " + game.pid() + ", which the command started."));
      report(recordings.writtenSince(earlier), recordings, baseline);
    } catch (UsageException | UnreadableRecording | IOException failure) {
      Lifeguard.say(String.valueOf(failure.getMessage()));
      exitCode = exitCode == Lifeguard.FINE ? Lifeguard.BAD_INPUT : exitCode;
    } finally {
      launch.finish(exitCode);
    }
    return exitCode;
  }

  private void report(List<Path> files, FilePattern pattern, Baseline baseline)
      throws UsageException, UnreadableRecording, IOException {
    List<Path> readable = new ArrayList<>();
    List<Path> withPools = new ArrayList<>();
    for (Path file : files) {
      try {
        boolean sawPools = !JfrFile.read(file).report().pools().isEmpty();
        (sawPools ? withPools : readable).add(file);
      } catch (UnreadableRecording unreadable) {
        Lifeguard.say(String.valueOf(unreadable.getMessage()));
      }
    }
    // A build tool or launcher is a JVM too, and would only blur the game's report.
    List<Path> chosen = withPools.isEmpty() ? readable : withPools;
    KnownFindings findings = new KnownFindings(JfrFiles.merge(chosen, done -> {}), baseline);
    Report report = findings.report();
    System.err.println();
    rendering.write(findings, System.err, AnsiColors.PLAIN);
    if (rendering.output() != null) {
      Lifeguard.say(report.verdict().headline() + " Report: " + rendering.output());
    }
    if (chosen.isEmpty()) {
      Lifeguard.say(
          "No recording was made. If the game is still running, it will write " + pattern.option());
    }
    for (Run run : report.runs()) {
      Lifeguard.say("Recording: " + run.source());
    }
  }
}
