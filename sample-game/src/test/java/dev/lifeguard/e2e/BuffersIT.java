package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.buffers.Mistakes;
import com.example.buffers.OwnPool;
import com.example.buffers.Packets;
import com.example.buffers.Servers;
import com.example.buffers.Sounds;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BuffersIT {
  private static final String BYTE_BUF = "io.netty.buffer.ByteBuf";
  private static final String SAMPLE =
      """
        referenceCounted:
          - class: com.example.buffers.Sounds.Sample
            acquire: new
            retain: hold
            release: drop
            bytes: size
        """;

  @ParameterizedTest
  @CsvSource({"4.1, pooled, strict", "4.2, adaptive, standard"})
  void whatIsReleasedOrNeedsNoReleaseIsNoFinding(String netty, String allocator, String level) {
    Report report =
        on(netty, Packets.class).args(allocator, "careful").options("level=" + level).report();

    assertThat(report.findings()).isEmpty();
    // What is left are the unreleasable constants.
    assertThat(report.onlyPool())
        .extracting(Pool::name, Pool::type, Pool::inUse)
        .containsExactly("ByteBuf", BYTE_BUF, (long) Packets.ROUNDS);
    assertThat(
            report
                .json()
                .getAsJsonArray("pools")
                .get(0)
                .getAsJsonObject()
                .get("bytesInUse")
                .getAsLong())
        .isEqualTo(2 * Packets.ROUNDS);
  }

  @ParameterizedTest
  @CsvSource({"4.1, pooled", "4.1, unpooled", "4.2, pooled", "4.2, adaptive"})
  void eachForgottenReleaseIsOneLeakAtTheLineThatAsked(String netty, String allocator) {
    assertEachLeak(on(netty, Packets.class).args(allocator, "careless").report());
  }

  @Test
  void aShadedCopyIsWatchedToo(@TempDir Path folder) throws IOException {
    Path jar = ShadedNetty.with(Packets.class, folder);

    Report report =
        Game.of(Packets.class.getName(), List.of(jar)).args("pooled", "careless").report();

    assertEachLeak(report);
    assertThat(report.onlyPool().type()).isEqualTo(ShadedNetty.ROOT + ".buffer.ByteBuf");
  }

  @Test
  void aDescriptionOfTheAllocatorIsRefusedWithItsReasonAndHidesNothing() {
    String description =
        """
        pools:
          - class: io.netty.buffer.PooledByteBufAllocator
            acquire: newDirectBuffer
            release: io.netty.buffer.ByteBuf#release
        """;
    Report report =
        Game.of(Packets.class)
            .args("pooled", "careless")
            .file("pools.yaml", description)
            .options("pools=pools.yaml")
            .report();

    assertEachLeak(report);
    assertThat(report.json().toString()).contains("PooledByteBufAllocator was not used");
  }

  @ParameterizedTest
  @CsvSource({"4.1, pooled", "4.2, adaptive"})
  void anExtraReleaseAndALateUseNameTheFirstReleaser(String netty, String allocator) {
    Run run = on(netty, Mistakes.class).args(allocator).options("level=strict").run().succeeded();

    assertThat(run.stdout()).isEqualTo("4\n");
    assertThat(run.report().findings())
        .allMatch(finding -> finding.count() == 1)
        .extracting(Finding::kind, Finding::lines)
        .containsExactlyInAnyOrder(
            tuple("double-release", mistake("rare-", "again", "first")),
            tuple("double-release", mistake("handler-", "again", "first")),
            tuple("double-release", mistake("passed-", "again", "first")),
            tuple("use-after-release", mistake("late-", "used", "released")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1", "4.2"})
  void healthyServersGetNoFinding(String netty) {
    Report report = on(netty, Servers.class).args("careful", "12").report();

    assertThat(report.findings()).isEmpty();
    assertThat(report.onlyPool().acquires()).isGreaterThan(5L * 12 * Servers.REQUESTS);
  }

  @ParameterizedTest
  @ValueSource(strings = {"4.1", "4.2"})
  void whatWasReadFromASocketIsLostByTheLastHandler(String netty) {
    Report report = on(netty, Servers.class).args("careless", "12").report();

    assertThat(report.findings())
        .extracting(Finding::kind, Finding::at)
        .containsExactlyInAnyOrder(
            tuple("leak", Line.marked(Servers.class, "page")),
            tuple("leak", Line.marked(Servers.class, "ping")),
            tuple("leak", Line.marked(Servers.class, "frame")));
  }

  @Test
  void heapBuffersInTheGamesOwnPoolAreWatchedAsPooledObjects() {
    assertThat(Game.of(OwnPool.class).report().onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(OwnPool.class, "", "again", "first", "acquired"));
  }

  @Test
  void aPoolsFileDescribesTheGamesOwnReferenceCount() {
    Report report = sounds(SAMPLE);

    assertThat(report.findings()).hasSize(2);
    assertThat(report.findings("double-release").get(0).lines())
        .isEqualTo(Line.allMarked(Sounds.class, "click-", "again", "first", "created"));
    assertThat(report.findings("leak").get(0))
        .extracting(Finding::at, Finding::otherAt, Finding::bytes)
        .containsExactly(
            Line.marked(Sounds.class, "music"), Line.marked(Sounds.class, "held"), 1000L);
    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::releases)
        .containsExactly(42L, 41L);
  }

  @Test
  void aMistypedRetainCausesNoFalseFinding() {
    Report report = sounds(SAMPLE.replace("hold", "held"));

    assertThat(report.findings()).isEmpty();
    assertThat(report.json().toString()).contains("has no instance method held");
  }

  private static Report sounds(String description) {
    return Game.of(Sounds.class)
        .file("pools.yaml", description)
        .options("pools=pools.yaml")
        .report();
  }

  private static void assertEachLeak(Report report) {
    assertThat(report.pools()).hasSize(1);
    assertThat(report.findings())
        .allMatch(finding -> finding.kind().equals("leak") && finding.severity().equals("error"))
        .allMatch(finding -> finding.count() == Packets.ROUNDS)
        .extracting(Finding::at)
        .containsExactlyInAnyOrderElementsOf(
            Line.allMarked(
                Packets.class,
                "",
                "built",
                "copied",
                "sliced",
                "shared",
                "composed",
                "referenced",
                "protected"));
    assertThat(leakAt(report, "built").bytes()).isEqualTo(Packets.ROUNDS * Packets.BYTES);
    assertThat(leakAt(report, "shared").otherAt())
        .isEqualTo(Line.marked(Packets.class, "retained"));
  }

  private static Finding leakAt(Report report, String marker) {
    Line line = Line.marked(Packets.class, marker);
    return report.findings().stream()
        .filter(leak -> line.equals(leak.at()))
        .findAny()
        .orElseThrow();
  }

  private static List<Line> mistake(String prefix, String fault, String release) {
    return Line.allMarked(Mistakes.class, prefix, fault, release, "acquired");
  }

  private static Game on(String netty, Class<?> program) {
    Game game = Game.of(program);
    if (netty.equals("4.2")) {
      for (String part :
          List.of("common", "buffer", "resolver", "transport", "codec-base", "codec-http")) {
        game.with("netty-" + part + "-4.2.21.Final");
      }
    }
    return game;
  }
}
