package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.baseline.Baseline;
import dev.lifeguard.reports.check.KnownFindings;
import dev.lifeguard.reports.jfr.JfrFile;
import dev.lifeguard.reports.live.FilePattern;
import dev.lifeguard.reports.live.PoolRates;
import dev.lifeguard.reports.live.RunningGame;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Verdict;
import dev.lifeguard.reports.output.TextReport;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "watch",
    description = "Shows a running game's pools, rates and findings, live, until it ends.",
    footerHeading = "%nExample:%n",
    footer = {
      "  java -jar lifeguard.jar watch 4711",
      "",
      "The game needs the agent, from -javaagent, run or attach. Ctrl-C leaves it running."
    })
final class WatchCommand implements Callable<Integer> {
  /** The agent writes its figures about this often. */
  private static final long REFRESH_MILLIS = 1000;

  private static final String CLEAR_SCREEN = "\033[H\033[J";

  @Mixin private Pid pid = new Pid();
  @Mixin private BaselineOption baseline = new BaselineOption();

  private final PoolRates rates = new PoolRates();
  private String shown = "";

  @Override
  public Integer call() throws IOException, InterruptedException, UsageException {
    Instant began = Instant.now();
    Baseline accepted = baseline.read();
    Path recording;
    ProcessHandle process = pid.process();
    try (RunningGame game = pid.connect()) {
      if (!game.awaitAgent()) {
        throw new UsageException(
            "Process " + pid + " is not being watched. First run 'attach " + pid + "'.");
      }
      recording = game.recording();
    }
    // A failed write means that nobody reads any more, as after "watch | head".
    while (!System.out.checkError()) {
      boolean alive = process.isAlive();
      Path alternative = FilePattern.alternativeName(recording, process.pid());
      Optional<Report> report =
          read(alternative, process, began)
              .or(() -> read(recording, process, began))
              .map(all -> new KnownFindings(all, accepted).report());
      if (!alive || (report.isPresent() && !report.get().cutShort())) {
        show(
            report
                .map(last -> TextReport.full(last, Terminal.colors()))
                .orElse("No pool was watched. " + Verdict.HOW_TO_WATCH + System.lineSeparator()));
        break;
      }
      if (report.isPresent() && !report.get().partial()) {
        rates.update(report.get());
        show(TextReport.live(report.get(), rates, Terminal.colors()));
      } else if (shown.isEmpty()) {
        show("Waiting for process " + pid + " to use a pool." + System.lineSeparator());
      }
      Thread.sleep(REFRESH_MILLIS);
    }
    return Lifeguard.FINE;
  }

  /** Empty while the file is missing or half written, or is still that of an earlier run. */
  private static Optional<Report> read(Path recording, ProcessHandle process, Instant began) {
    try {
      Report report = JfrFile.read(recording).report();
      Run run = report.runs().get(report.runs().size() - 1);
      boolean earlier =
          run.lastSeen().isBefore(began) && (run.pid() != process.pid() || !run.cutShort());
      return earlier ? Optional.empty() : Optional.of(report);
    } catch (UnreadableRecording notYet) {
      return Optional.empty();
    }
  }

  private void show(String frame) {
    if (!frame.equals(shown)) {
      String gap = shown.isEmpty() ? "" : System.lineSeparator();
      System.out.print((Terminal.obeysEscapes() ? CLEAR_SCREEN : gap) + frame);
      System.out.flush();
      shown = frame;
    }
  }
}
