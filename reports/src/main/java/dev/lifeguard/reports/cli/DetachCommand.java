package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.live.RunningGame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "detach",
    description = "Stops watching a running game and finishes its recording.",
    footerHeading = "%nExample:%n",
    footer = "  java -jar lifeguard.jar detach 4711")
final class DetachCommand implements Callable<Integer> {
  @Mixin private Pid pid = new Pid();

  @Override
  public Integer call() throws UsageException, IOException {
    try (RunningGame game = pid.connect()) {
      if (game.detach()) {
        Path recording = game.recording();
        System.out.println(
            "Detached from "
                + pid
                + (Files.isRegularFile(recording)
                    ? ". Recording: " + ControlCharacters.escape(recording.toString())
                    : ". No pool was watched, so there is no recording."));
      } else {
        System.out.println("Not attached to " + pid + "; nothing changed.");
      }
    }
    return Lifeguard.FINE;
  }
}
