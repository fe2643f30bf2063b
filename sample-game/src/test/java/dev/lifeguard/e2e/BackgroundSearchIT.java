package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.example.leaks.LongGame;
import dev.lifeguard.e2e.Report.Finding;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Leaks in a game that plays on while the agent's thread searches its heap. */
class BackgroundSearchIT {
  private static final String LEAK = "never came back";
  private static final String GROWTH = "LongGame.INVENTORY holds them";

  @ParameterizedTest
  @ValueSource(strings = {"-XX:+UseG1GC", "-XX:+UseSerialGC", "-XX:+UseZGC"})
  void oneDropIsProvedWhileTheGamePlays(String collector) {
    Run run = playUntil(Game.of(LongGame.class).args("leak").flags(collector), LEAK, GROWTH);
    Report report = run.report();

    Finding leak = report.onlyFault("leak");
    assertThat(leak.at()).isEqualTo(Line.marked(LongGame.class, "bullet"));
    assertThat(leak.count()).isEqualTo(LongGame.LOST);
    assertThat(report.about(LongGame.Inventory.class).findings("growth"))
        .singleElement()
        .extracting(Finding::heldBy)
        .isEqualTo(List.of("LongGame.INVENTORY"));
  }

  @Test
  void anObjectThatALevelDropsIsALeakThoughItsPoolWasFilledOnlyOnce() {
    Finding leak =
        playUntil(Game.of(LongGame.class).args("break"), LEAK).report().onlyFault("leak");

    assertThat(leak.at()).isEqualTo(Line.marked(LongGame.class, "platform"));
    assertThat(leak.count()).isEqualTo(1);
  }

  @Test
  void aHealthyGameSuffersNoCollection() {
    Run run = playUntil(Game.of(LongGame.class).flags("-XX:+UseSerialGC", "-Xmn400m"), GROWTH);

    assertThat(run.stdout()).startsWith("0 collections");
    assertThat(run.report().faults()).isEmpty();
  }

  @Test
  void anObjectOnTheStackOfAnotherThreadIsNoLeak() {
    Report report = playUntil(Game.of(LongGame.class).args("leak", "other-thread"), LEAK).report();

    assertThat(report.about(LongGame.OnAnotherThread.class).findings()).isEmpty();
  }

  @Test
  void withExplicitCollectionsDisabledALeakIsCalledUnproven() {
    Game game = Game.of(LongGame.class).args("leak");
    game.flags("-XX:+DisableExplicitGC", "-XX:+UseSerialGC", "-Xmn400m");
    Run run = playUntil(game, "That is unproven");

    assertThat(run.stdout()).startsWith("0 collections");
    assertThat(run.report().faults()).isEmpty();
    assertThat(run.report().json().get("notes").toString()).contains("DisableExplicitGC");
  }

  @Test
  void aHeapPastTheLimitGetsANoteAndNoFalseLeak() {
    Game game = Game.of(LongGame.class).args("huge").flags("-Xmx1g");

    assertThat(playUntil(game, "too large to search").report().faults()).isEmpty();
  }

  /** Plays until the recording holds all of these strings. */
  private static Run playUntil(Game game, String... expected) {
    game.options("file=game.jfr", "frame=" + LongGame.class.getName() + "#frame");
    try (Running running = game.start()) {
      Path file = running.folder().resolve("game.jfr");
      await().atMost(Running.DEFAULT_LIMIT).until(() -> holdsAll(file, expected));
      return running.send("stop").awaitExit().succeeded();
    }
  }

  private static boolean holdsAll(Path file, String... expected) throws IOException {
    String content = Files.exists(file) ? Files.readString(file, StandardCharsets.ISO_8859_1) : "";
    return List.of(expected).stream().allMatch(content::contains);
  }
}
