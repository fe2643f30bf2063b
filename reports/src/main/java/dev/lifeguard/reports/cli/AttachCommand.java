package dev.lifeguard.reports.cli;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.live.RunningGame;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "attach",
    description = "Starts watching a game that is already running.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar attach 4711",
      "  java -jar lifeguard.jar attach 4711 --file server.jfr --pools pools.yaml"
    })
final class AttachCommand implements Callable<Integer> {
  @Mixin private Pid pid = new Pid();

  @Mixin private AgentFlags agent = new AgentFlags();

  @Override
  public Integer call() throws UsageException, IOException {
    try (RunningGame game = pid.connect()) {
      boolean attached = game.attach(agent.options(agent.file("lifeguard-%p.jfr")));
      System.out.println(
          (attached ? "Attached to " + pid : "Already attached to " + pid + "; nothing changed")
              + ". Recording: "
              + ControlCharacters.escape(game.recording().toString()));
      System.out.println(
          "Next: 'watch " + pid + "' for a live view, 'detach " + pid + "' to finish.");
    }
    return Lifeguard.FINE;
  }
}
