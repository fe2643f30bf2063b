package dev.lifeguard.e2e;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.counts.Ending;
import com.example.counts.LatePool;
import com.example.counts.UnevenLines;
import dev.lifeguard.e2e.Report.Pool;
import java.util.List;
import java.util.Map;
import jdk.jfr.ValueDescriptor;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedFrame;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordingIT {

  @ParameterizedTest
  @CsvSource({"return, 0", "exit, 3", "throw, 1"})
  void itIsWholeHoweverTheGameEndsItself(String ending, int exitCode) {
    assertWhole(Game.of(Ending.class).args(ending).run(), exitCode);
  }

  @Test
  void itIsWholeAfterCtrlC() {
    try (Running game = Game.of(Ending.class).args("wait").start()) {
      assertWhole(game.awaitOutput("played").interrupt(), 130);
    }
  }

  @Test
  void itIsWholeAfterSigterm() {
    try (Running game = Game.of(Ending.class).args("wait").start()) {
      assertWhole(game.awaitOutput("played").terminate(), 143);
    }
  }

  @Test
  void allEventsMeansOneForEachOperation() {
    Run run = Game.of(Ending.class).args("return").options("events=all").run();

    assertWhole(run, 0);
    assertThat(eventsByLine(run, "lifeguard.Acquire"))
        .isEqualTo(Map.of(line("acquire"), 10_000L, line("volley"), 3L));
    assertThat(eventsByLine(run, "lifeguard.Release"))
        .isEqualTo(Map.of(line("release"), 10_000L, line("bulk"), 3L, line("again"), 1L));
  }

  /** Mission Control takes quadratic time to open events that overlap. */
  @Test
  void eachOperationsEventEndsBeforeTheNextBegins() {
    Run run = Game.of(Ending.class).args("return").options("events=all").run();
    List<RecordedEvent> events =
        run.events("lifeguard.Acquire").stream()
            .sorted(comparing(RecordedEvent::getStartTime))
            .toList();

    assertThat(events).hasSize(10_003);
    for (int i = 1; i < events.size(); i++) {
      assertThat(events.get(i - 1).getEndTime()).isBeforeOrEqualTo(events.get(i).getStartTime());
    }
  }

  @Test
  void sampledEventsAreFewerAndIncludeEachSitesFirstWithItsStack() {
    Run run = Game.of(Ending.class).args("return").run();

    assertThat(eventsByLine(run, "lifeguard.Acquire"))
        .containsOnlyKeys(line("acquire"), line("volley"));
    assertThat(eventsByLine(run, "lifeguard.Release")).containsKeys(line("release"), line("bulk"));
    assertThat(run.events("lifeguard.Acquire"))
        .hasSizeLessThan(1_000)
        .anyMatch(event -> hasStackAt(event, line("acquire")))
        .anyMatch(event -> hasStackAt(event, line("volley")));
    assertThat(run.events("lifeguard.Sweep"))
        .extracting(event -> event.getLong("swept"))
        .containsExactly(3L);
  }

  @Test
  void samplesAreWeightedAndStacksStartAtTheGamesCall() {
    Run run = Game.of(UnevenLines.class).run().succeeded();
    String rare = Line.marked(UnevenLines.class, "rare").toString();
    String busy = Line.marked(UnevenLines.class, "busy").toString();
    String again = Line.marked(UnevenLines.class, "again").toString();

    Map<String, Double> weights =
        run.events("lifeguard.Acquire").stream()
            .collect(
                groupingBy(RecordingIT::lineOf, summingDouble(event -> event.getDouble("weight"))));
    assertThat(weights.get(rare)).isBetween(80_000.0, 100_000.0);
    assertThat(weights.get(busy)).isBetween(850_000.0, 900_000.0);
    Map<String, Long> samples = eventsByLine(run, "lifeguard.Acquire");
    assertThat(samples.get(busy)).isGreaterThan(4 * samples.get(rare));

    for (String type : List.of("lifeguard.Acquire", "lifeguard.Release")) {
      assertThat(run.events(type))
          .filteredOn(event -> event.getLong("delay") == 0)
          .isNotEmpty()
          .allSatisfy(event -> assertThat(topLines(event)).contains(lineOf(event)));
    }
    assertThat(run.events("lifeguard.Misuse"))
        .singleElement()
        .satisfies(event -> assertThat(topLines(event)).contains(again));
    assertThat(run.events("lifeguard.Finding").get(0).getFields())
        .extracting(ValueDescriptor::getName)
        .containsSequence("stackTrace", "severity", "kind", "line", "summary");
    // Once as it is found, and once with its final count.
    assertThat(run.events("lifeguard.Finding"))
        .allMatch(event -> event.getString("line").contains(again))
        .extracting(event -> event.getLong("total"))
        .containsExactlyInAnyOrder(1L, 2L);
  }

  @Test
  void theFirstEventOfALatePoolIsWrittenOnceItsNameHasBeenRead() {
    Run run = Game.of(LatePool.class).run().succeeded();
    String line = Line.marked(LatePool.class, "late").toString();

    assertThat(run.events("lifeguard.Acquire"))
        .filteredOn(event -> lineOf(event).equals(line))
        .singleElement()
        .satisfies(
            event -> {
              assertThat(event.getString("pool")).startsWith("LatePool.SPARKS (");
              assertThat(event.getString("threadName")).isEqualTo("main");
              assertThat(hasStackAt(event, line)).isTrue();
            });
  }

  /** The top frames, which must not be the agent's, as lines of {@link UnevenLines}. */
  private static List<String> topLines(RecordedEvent event) {
    List<RecordedFrame> frames = event.getStackTrace().getFrames().subList(0, 2);
    assertThat(frames.get(0).getMethod().getType().getName())
        .isEqualTo("com.badlogic.gdx.utils.Pool");
    return frames.stream().map(frame -> "UnevenLines.java:" + frame.getLineNumber()).toList();
  }

  private static String lineOf(RecordedEvent event) {
    return event.getString("site").replaceAll(".*\\((.*)\\)", "$1");
  }

  /** An event that was written late has its stack as a string. */
  private static boolean hasStackAt(RecordedEvent event, String line) {
    return event.getLong("delay") == 0
        ? event.getString("site").contains(line) && event.getStackTrace() != null
        : String.valueOf(event.getString("stack")).contains(line)
            && (event.getStackTrace() == null || event.getStackTrace().getFrames().isEmpty());
  }

  private static void assertWhole(Run run, int exitCode) {
    Report report = run.report();

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.stdout()).isEqualTo("played\n");
    assertThat(run.events("lifeguard.Run")).anyMatch(event -> event.getBoolean("ended"));
    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::swept)
        .containsExactly(10_003L, 10_004L, 3L);
    assertThat(report.onlyFault("double-release").at()).hasToString(line("again"));
  }

  private static Map<String, Long> eventsByLine(Run run, String name) {
    return run.events(name).stream().collect(groupingBy(RecordingIT::lineOf, counting()));
  }

  private static String line(String marker) {
    return Line.marked(Ending.class, marker).toString();
  }
}
