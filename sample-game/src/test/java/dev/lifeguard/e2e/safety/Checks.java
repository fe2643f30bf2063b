package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.Skirmish;
import com.google.gson.JsonElement;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Run;
import java.util.List;
import java.util.function.Supplier;

/** What many of these tests require. */
final class Checks {
  private Checks() {}

  /** Runs it without the agent and with it, and requires the same of both. Returns the latter. */
  static Run sameAsUnwatched(Supplier<Game> game) {
    Run bare = game.get().withoutAgent().run();
    Run watched = game.get().run();

    assertThat(bare.stdout()).as("stdout, after:%n%s", bare.stderr()).isNotEmpty();
    assertThat(watched.stdout())
        .as("stdout, after:%n%s", watched.stderr())
        .isEqualTo(bare.stdout());
    assertThat(watched.exitCode()).isEqualTo(bare.exitCode());
    assertThat(notOurs(watched)).isEqualTo(notOurs(bare));
    return watched;
  }

  /** Requires that {@link Skirmish} ran once, undisturbed, and was watched to its end. */
  static Report playedAndWatched(Run run) {
    assertThat(run.succeeded().stdout()).isEqualTo("played\n");
    assertThat(notOurs(run)).isEmpty();
    Report report = run.report();
    hasSkirmishes(report, 1);
    assertThat(isCutShort(report)).isFalse();
    return report;
  }

  /** Requires the exact counts and lines of so many runs of {@link Skirmish}. */
  static void hasSkirmishes(Report whole, long runs) {
    Report report = whole.about(Skirmish.Shot.class);
    long releases = runs * (Skirmish.SHOTS + 1);
    assertThat(report.onlyPool().acquires()).isEqualTo(runs * Skirmish.SHOTS);
    // A fault is saved in the middle of its release, which may be the last that the file hears.
    assertThat(report.onlyPool().releases())
        .isBetween(releases - (isCutShort(whole) ? 1 : 0), releases);
    assertThat(report.onlyFault("double-release").lines())
        .containsExactly(line("again"), line("release"), line("acquire"));
  }

  static boolean isCutShort(Report report) {
    return report.json().get("cutShort").getAsBoolean();
  }

  static List<String> notes(Report report) {
    return report.json().getAsJsonArray("notes").asList().stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  /** The agent's lines on stderr, without the game's faults and the first naming of the file. */
  static List<String> messages(Run run) {
    return run.stderr()
        .lines()
        .filter(line -> line.startsWith("[lifeguard] ") && !line.contains("double-release: "))
        .filter(line -> !line.startsWith("[lifeguard] leak: "))
        .filter(line -> !line.startsWith("[lifeguard] Recording to "))
        .toList();
  }

  /** What the JVM or the game wrote on stderr. A finding's further lines are indented. */
  static List<String> notOurs(Run run) {
    return run.stderr().replaceAll("(?m)^\\[lifeguard] .*\n(  .*\n)*", "").lines().toList();
  }

  private static Line line(String marker) {
    return Line.marked(Skirmish.class, marker);
  }
}
