package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.example.stutter.Engines;
import com.example.stutter.Frugal;
import com.example.stutter.Hitches;
import com.example.stutter.IdenticalFrames;
import com.example.stutter.Meshes;
import com.example.stutter.TwoCollections;
import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StutterIT {
  private Run hitches;
  private JsonObject report;

  @BeforeAll
  void play() {
    hitches =
        Game.of(Hitches.class)
            .flags(
                "-XX:+UseSerialGC",
                "-Xms256m",
                "-Xmx256m",
                "-Xmn32m",
                "-XX:TLABSize=64k",
                "-XX:-ResizeTLAB")
            .run()
            .succeeded();
    report = hitches.report().json();
  }

  /** A loaded machine adds long frames of its own, so those counts are lower bounds. */
  @Test
  void framesAreCountedAndTheLongOnesExplained() {
    JsonObject frames = report.getAsJsonObject("frames");

    assertThat(number(frames, "count")).isEqualTo(Hitches.FRAMES);
    assertThat(frames.get("medianMillis").getAsDouble()).isGreaterThan(7.9);
    assertThat(number(frames, "longFromGc")).isGreaterThanOrEqualTo(Hitches.COLLECTIONS);
    assertThat(list(frames, "longest"))
        .anyMatch(
            frame ->
                number(frame, "millis") >= 150 && frame.get("cause").getAsString().equals("other"));
  }

  @Test
  void collectionsAreThereForTheJdksOwnToolsToo() {
    JsonObject gc = report.getAsJsonObject("gc");

    assertThat(number(gc, "explicit")).isEqualTo(Hitches.COLLECTIONS);
    assertThat(number(gc, "count")).isGreaterThan(hitches.events("jdk.GarbageCollection").size());
    assertThat(number(gc, "totalMillis")).isGreaterThan(number(gc, "longestMillis"));
    assertThat(List.of("jdk.GCHeapSummary", "jdk.YoungGarbageCollection", "jdk.GCPhasePause"))
        .allSatisfy(event -> assertThat(hitches.events(event)).isNotEmpty());
  }

  @Test
  void eachOfAMarkingCyclesThreePausesCounts() {
    Report marking =
        Game.of(TwoCollections.class)
            .flags("-XX:+UseG1GC", "-XX:+ExplicitGCInvokesConcurrent", "-Xms1g", "-Xmn512m")
            .report();

    assertThat(number(marking.json().getAsJsonObject("gc"), "count")).isEqualTo(6);
  }

  @Test
  void garbageMatchesTheJvmsCounterAndNamesItsLines() {
    JsonObject garbage = report.getAsJsonObject("garbage");

    assertThat(number(garbage, "bytesPerFrame"))
        .isCloseTo(Long.parseLong(hitches.stdout().strip()), withinPercentage(10));
    assertThat(list(garbage, "sites").subList(0, 2))
        .extracting(
            site -> new Gson().fromJson(site.get("site"), Line.class),
            site -> site.get("type").getAsString(),
            site -> site.get("action").getAsString())
        .containsExactly(
            tuple(Line.marked(Hitches.class, "nodes"), Hitches.Node.class.getName(), "pool"),
            tuple(Line.marked(Hitches.class, "strings"), "java.lang.String", "keep-builder"));
  }

  @Test
  void arraysThatFallOutsideTheAllocationBufferGetTheirShare() {
    Report meshes = Game.of(Meshes.class).flags("-XX:TLABSize=256k", "-XX:-ResizeTLAB").report();

    JsonObject first = list(meshes.json().getAsJsonObject("garbage"), "sites").get(0);

    assertThat(new Gson().fromJson(first.get("site"), Line.class))
        .isEqualTo(Line.marked(Meshes.class, "mesh"));
    assertThat(first.get("share").getAsDouble()).isBetween(0.52, 0.8);
  }

  @Test
  void framesThatAllocateExactlyTheSameAreSampledOnEachLine() {
    JsonObject garbage =
        Game.of(IdenticalFrames.class)
            .flags("-XX:TLABSize=8k", "-XX:-ResizeTLAB", "-XX:TLABRefillWasteFraction=1")
            .report()
            .json()
            .getAsJsonObject("garbage");
    List<JsonObject> sites = list(garbage, "sites");

    assertThat(sites)
        .extracting(site -> new Gson().fromJson(site.get("site"), Line.class))
        .startsWith(
            Line.marked(IdenticalFrames.class, "sparks"),
            Line.marked(IdenticalFrames.class, "label"));
    assertThat(sites.get(1).get("share").getAsDouble()).isBetween(0.3, 0.5);
    assertThat(number(garbage, "bytesPerFrame")).isCloseTo(960 + 616, withinPercentage(10));
  }

  /** The agent's records of new objects and pools outweigh all that this game allocates. */
  @ParameterizedTest
  @CsvSource({"platform, 17", "virtual, 21"})
  void theAgentsAllocationIsLeftOutWithoutAnySample(String thread, int java) {
    Run bare = Game.of(Frugal.class).on(Jdk.atLeast(java)).withoutAgent().run().succeeded();
    JsonObject garbage =
        Game.of(Frugal.class)
            .on(Jdk.atLeast(java))
            .args(thread)
            .report()
            .json()
            .getAsJsonObject("garbage");

    assertThat(garbage.get("ranked").getAsBoolean()).isFalse();
    assertThat(number(garbage, "bytesPerFrame"))
        .isCloseTo(Long.parseLong(bare.stdout().strip()), withinPercentage(10));
  }

  @Test
  void aPoolIsWorthWhatCreatingItsObjectsAllocates() {
    long reuses = Hitches.FRAMES - 1;

    assertThat(list(report, "worth"))
        .extracting(
            pool -> number(pool, "savedBytes"),
            pool -> pool.get("upTo").getAsBoolean(),
            pool -> pool.get("worthHaving").getAsBoolean())
        .containsExactly(
            tuple(reuses * (16 + 16 + 4 * 16_384), false, true),
            tuple((Hitches.FRAMES * 5000L - 1) * 24, true, true),
            tuple(0L, true, false));
    assertThat(list(report, "pools"))
        .filteredOn(pool -> pool.get("type").getAsString().equals(Hitches.Popup.class.getName()))
        .extracting(pool -> number(pool, "creationBytes"))
        .containsExactly(16L);
  }

  @ParameterizedTest
  @CsvSource({"arc, Engines$Logic#update", "jme, SimpleApplication#update"})
  void anEnginesFramesAreFoundInAGameWithoutPools(String engine, String method) {
    JsonObject frames =
        Game.of(Engines.class).args(engine).report().json().getAsJsonObject("frames");

    assertThat(frames.get("method").getAsString()).endsWith(method);
    assertThat(number(frames, "count")).isEqualTo(Engines.FRAMES);
  }

  @Test
  void aNamedFrameMethodBehavesAsBeforeAndAMistypedOneIsReported() {
    Run named = loop("frame=com.example.stutter.Engines.Loop#tick");
    Run mistyped = loop("frame=com.example.stutter.Engines.Loop#tock");

    assertThat(named.stdout()).contains("Loop.tick(Engines.java:").isEqualTo(mistyped.stdout());
    assertThat(number(named.report().json().getAsJsonObject("frames"), "count"))
        .isEqualTo(Engines.FRAMES);
    assertThat(mistyped.report().json().get("notes").toString())
        .contains("Loop#tock names no method");
  }

  @Test
  void theFishingGameWithoutPoolsUsesNone() {
    Report fishing = Game.fishing().args("--no-pooling", "--frames", "3000").report();

    assertThat(fishing.pools()).isEmpty();
    assertThat(number(fishing.json().getAsJsonObject("frames"), "count")).isEqualTo(3000);
  }

  private static Run loop(String option) {
    return Game.of(Engines.class).args("loop").options(option).run().succeeded();
  }

  private static long number(JsonObject object, String key) {
    return object.get(key).getAsLong();
  }

  private static List<JsonObject> list(JsonObject object, String key) {
    return object.getAsJsonArray(key).asList().stream().map(JsonElement::getAsJsonObject).toList();
  }
}
