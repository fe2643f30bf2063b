package dev.lifeguard.reports.cli;

import static dev.lifeguard.reports.fixtures.Commands.agent;
import static dev.lifeguard.reports.fixtures.Commands.arcade;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.JsonTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows a sizing remedy, plays the same game again, and checks the predicted result. */
class SizingIT {
  @AutoClose private final Workspace here;

  SizingIT(@TempDir Path folder) throws IOException {
    here = new Workspace(folder);
  }

  @Test
  void anUndersizedPoolStopsMakingGarbage() throws Exception {
    JsonTree before = play("cap 16", "bursts 200 50");
    assertThat(before.at("findings/0/kind")).isEqualTo("undersized");
    assertThat(before.at("findings/0/at/method")).isEqualTo("makePool");

    JsonTree after = play(suggestedCap(before), suggestedFill(before), "bursts 200 50");

    assertThat(after.at("pools/0/created"))
        .isEqualTo(figure(before, "discard nothing, and create (\\d+)"));
    assertThat(after.at("pools/0/discarded")).isEqualTo(0);
    assertThat(after.at("findings")).isEqualTo(List.of());
  }

  @Test
  void aPoolLeftFullByABurstLetsGoOfItsMemory() throws Exception {
    JsonTree before = play("cap 262144", "bursts 20000 1", "bursts 10 20000");
    assertThat(before.at("findings/0/kind")).isEqualTo("oversized");
    assertThat(before.at("findings/0/count")).isEqualTo(19_990);

    JsonTree after =
        play(suggestedCap(before), suggestedFill(before), "bursts 20000 1", "bursts 10 20000");

    assertThat(after.at("pools/0/idle")).isEqualTo(figure(before, "at most (\\d+) idle"));
    assertThat(after.at("pools/0/created")).isEqualTo(before.at("pools/0/created"));
    assertThat(after.at("findings")).isEqualTo(List.of());
  }

  private JsonTree play(String... moves) throws Exception {
    here.start(arcade(List.of(agent("file=game.jfr")), moves)).awaitExit(0);
    return here.report("game.jfr");
  }

  private static String suggestedCap(JsonTree report) {
    return "cap " + figure(report, "new Pool<>\\(\\d+, (\\d+)\\)");
  }

  private static String suggestedFill(JsonTree report) {
    return "fill " + figure(report, "fill\\((\\d+)\\)");
  }

  private static int figure(JsonTree report, String regex) {
    String remedy = (String) report.at("findings/0/remedy");
    Matcher figure = Pattern.compile(regex).matcher(remedy);
    assertThat(figure.find()).as("%s in %s", regex, remedy).isTrue();
    return Integer.parseInt(figure.group(1));
  }
}
