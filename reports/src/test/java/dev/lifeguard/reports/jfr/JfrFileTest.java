package dev.lifeguard.reports.jfr;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.note;
import static dev.lifeguard.reports.fixtures.TestEvent.pause;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static dev.lifeguard.reports.fixtures.TestEvent.siteStatistics;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.fixtures.TestRecordings;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.output.AnsiColors;
import dev.lifeguard.reports.output.JsonReport;
import dev.lifeguard.reports.output.TextReport;
import dev.lifeguard.reports.reading.EventFields;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jdk.jfr.Configuration;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class JfrFileTest {
  private static final int STATE_BYTE = 64;

  @TempDir static Path folder;
  private static byte[] early;
  private static byte[] late;

  /** Two chunks of one run. */
  @BeforeAll
  static void record() throws IOException {
    early = chunk(run("a").with("ended", false), pool().with("acquires", 100), doubleRelease());
    late = chunk(run("a"), pool().with("acquires", 200), doubleRelease(), siteStatistics(1, 4, 9));
  }

  @Test
  void agreesWithTheJdksReaderBesideTheJvmsOwnEvents() throws Exception {
    Path file = folder.resolve("profile.jfr");
    String recurring = "A text that recurs, and so goes to the constant pool: é世😀";
    try (Recording recording = new Recording(Configuration.getConfiguration("profile"))) {
      recording.start();
      TestRecordings.commit(run("a").with("ended", false), pool());
      for (int i = 0; i < 10; i++) {
        TestRecordings.commit(note(recurring));
      }
      System.gc();
      recording.stop();
      recording.dump(file);
    }
    List<RecordedEvent> collections =
        RecordingFile.readAllEvents(file).stream()
            .filter(event -> event.getEventType().getName().equals(EventFields.GARBAGE_COLLECTION))
            .toList();

    Report report = JfrFile.read(file).report();

    assertThat(report.partial()).isFalse();
    assertThat(report.notes()).containsExactly(recurring);
    assertThat(report.pools().get(0).facts().max()).isEqualTo(-1);
    assertThat(report.pools().get(0).timeline().pauses())
        .isNotEmpty()
        .allSatisfy(
            pause ->
                assertThat(collections)
                    .anySatisfy(
                        collection -> {
                          Instant start = report.runs().get(0).started().plusMillis(pause.millis());
                          assertThat(Duration.between(start, collection.getStartTime()).toMillis())
                              .isBetween(-1L, 1L);
                          assertThat(
                                  collection.getDuration("sumOfPauses").toNanos() - pause.nanos())
                              .isBetween(-1L, 1L);
                        }));
  }

  @Test
  void anUnfinishedChunkWithTrailingBytesIsCutShortButNotPartial() throws Exception {
    byte[] killed = join(early, Arrays.copyOfRange(late, 68, late.length));
    killed[STATE_BYTE] = (byte) 255;

    Report report = read(killed);

    assertThat(report.acquires()).isEqualTo(100);
    assertThat(report.cutShort()).isTrue();
    assertThat(report.partial()).isFalse();
  }

  @Test
  void aTruncatedFileGivesWhatCameBeforeAndSaysSo() throws Exception {
    Report report = read(join(early, Arrays.copyOf(late, 100)));

    assertThat(report.acquires()).isEqualTo(100);
    assertThat(report.findings()).hasSize(1);
    assertThat(report.verdict().headline()).contains("partial");
    assertThat(report.caveats().get(0)).contains("partial", "is truncated");
  }

  @Test
  void chunksAfterADamagedOneAreStillRead() throws Exception {
    byte[] damaged = join(early, late);
    Arrays.fill(damaged, 8, 16, (byte) 0);

    Report report = read(damaged);

    assertThat(report.acquires()).isEqualTo(200);
    assertThat(report.partial()).isTrue();
  }

  @Test
  void whatIsNoRecordingOfOursIsRefusedByName() throws Exception {
    byte[] future = late.clone();
    future[5] = 3;

    assertThatThrownBy(() -> read(new byte[0])).hasMessageEndingWith("game.jfr is empty.");
    assertThatThrownBy(() -> read("hello".getBytes(UTF_8)))
        .hasMessageContaining("not a flight recording");
    assertThatThrownBy(() -> read(Arrays.copyOf(late, 40))).hasMessageContaining("is truncated");
    assertThatThrownBy(() -> read(future)).hasMessageContaining("version 3");
    assertThatThrownBy(() -> read(chunk())).hasMessageContaining("holds no Lifeguard events");
  }

  @Test
  void aRunCountsOnceFromItsFullestCopyInAnyOrder() throws Exception {
    Path snapshot = Files.write(folder.resolve("snapshot.jfr"), early);
    Path whole = Files.write(folder.resolve("whole.jfr"), join(early, late));

    for (List<Path> files :
        List.of(
            List.of(whole, whole), List.of(snapshot, whole, snapshot), List.of(whole, snapshot))) {
      Report report = JfrFiles.merge(files, done -> {});
      assertThat(report.runs()).hasSize(1);
      assertThat(report.acquires()).isEqualTo(200);
      assertThat(report.findings()).extracting(Finding::count).containsExactly(3L);
    }
  }

  @Test
  void noTruncationPassesForTheWholeRecording() throws Exception {
    byte[] whole = join(early, late);
    Random random = new Random(7);
    for (int i = 0; i < 200; i++) {
      int length = early.length + Integer.BYTES + random.nextInt(late.length - Integer.BYTES);
      assertThat(read(Arrays.copyOf(whole, length)).partial()).as("cut at %d", length).isTrue();
    }
  }

  @Test
  void randomDamageGivesAReportOrAMessageAndNothingElse() throws Exception {
    Random random = new Random(42);
    int partial = 0;
    int refused = 0;
    for (int i = 0; i < Integer.getInteger("fuzz.rounds", 1500); i++) {
      try {
        Report report = read(damage(late.clone(), random));
        assertThat(TextReport.full(report, AnsiColors.PLAIN)).doesNotContain("\033");
        assertThat(JsonReport.of(report)).isASCII();
        partial += report.partial() ? 1 : 0;
      } catch (UnreadableRecording refusal) {
        refused++;
      }
    }
    assertThat(partial).isPositive();
    assertThat(refused).isPositive();
  }

  /** Aims at the header, the events, the list of types and the end, since most bytes are labels. */
  private static byte[] damage(byte[] chunk, Random random) {
    int metadata = (int) ByteBuffer.wrap(chunk).getLong(24);
    int[][] regions = {
      {0, 68}, {68, metadata}, {68, chunk.length}, {chunk.length - 2000, chunk.length}
    };
    for (int hits = 1 + random.nextInt(3); hits > 0; hits--) {
      int[] region = regions[random.nextInt(regions.length)];
      int from = region[0] + random.nextInt(Math.max(1, region[1] - region[0]));
      int[] values = {0, 0x7F, 0xFF, random.nextInt()};
      int to = Math.min(chunk.length, from + (random.nextBoolean() ? 1 : random.nextInt(12)));
      Arrays.fill(chunk, from, to, (byte) values[random.nextInt(values.length)]);
    }
    return chunk;
  }

  private static byte[] chunk(TestEvent... events) throws IOException {
    return Files.readAllBytes(TestRecordings.write(folder.resolve("chunk.jfr"), events));
  }

  private static byte[] join(byte[] first, byte[] second) {
    return ByteBuffer.allocate(first.length + second.length).put(first).put(second).array();
  }

  private static Report read(byte[] bytes) throws IOException, UnreadableRecording {
    return JfrFile.read(Files.write(folder.resolve("game.jfr"), bytes)).report();
  }
}
