package dev.lifeguard.reports.cli;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.fixtures.TestRecordings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportAndCheckTest {
  private record Result(int exitCode, String out, String err) {}

  @TempDir Path folder;

  @Test
  void checkPassesOnlyWhenPoolsWereWatchedAndNoFaultWasSeen() throws IOException {
    assertThat(check(run("a"), pool()).exitCode()).isZero();
    assertThat(check(run("a"), pool(), doubleRelease().with("severity", "info")).exitCode())
        .isZero();
    assertThat(check(run("a"), pool(), doubleRelease().with("severity", "warning")).exitCode())
        .isOne();
    assertThat(check(run("a"), pool(), doubleRelease()).out())
        .startsWith("Check failed: 1 error")
        .contains("World.java:88");
    assertThat(check(run("a")).exitCode()).isEqualTo(2);
  }

  @Test
  void failOnAddsKindsThatAreOnlyInfo() throws IOException {
    Path game = recording("game.jfr", run("a"), pool(), TestEvent.finding("growth", "info"));
    Path baseline = folder.resolve("known.json");
    lifeguard("report", game, "-o", baseline);

    Result plain = lifeguard("check", game);
    assertThat(plain.exitCode()).isZero();
    assertThat(plain.out()).startsWith("Check passed: no errors or warnings, but 1 growth finding");
    assertThat(lifeguard("check", game, "--fail-on", "idle-retention").exitCode()).isZero();
    Result failed = lifeguard("check", "--fail-on", "idle-retention, Growth", game);
    assertThat(failed.exitCode()).isOne();
    assertThat(failed.out()).contains("info: growth");
    assertThat(lifeguard("check", game, "--fail-on=growth", "--baseline", baseline).exitCode())
        .isZero();
    assertRefused(lifeguard("check", game, "--fail-on", "grwoth"), "growth, idle-retention");
  }

  @ParameterizedTest
  @CsvSource({"stoppedEarly, stopped watching early", "faultsDropped, limit"})
  void checkExitsWith2IfAFaultMayBeMissing(String field, String reason) throws IOException {
    Result clean = check(run("a").with(field, true), pool());
    Result faulty = check(run("a").with(field, true), pool(), doubleRelease());

    assertThat(clean.out()).startsWith("Check incomplete");
    assertThat(clean.err()).contains(reason);
    assertThat(clean.exitCode()).isEqualTo(2);
    assertThat(faulty.out()).contains("World.java:88");
    assertThat(faulty.exitCode()).isEqualTo(2);
  }

  /** These files are as users store them. Never write them again: add a folder for a new format. */
  @Test
  void aRecordingAndABaselineOfFormat1StillOpenWhole() {
    Path stored = Path.of("src/test/resources/format-1");
    Path recording = stored.resolve("fishing.jfr");

    assertThat(lifeguard("report", recording).out())
        .contains("4,968 acquires", "Bullets.explode(Bullets.java:46)", "301 times")
        .doesNotContain("partial", "cut short");
    assertThat(lifeguard("check", recording).exitCode()).isOne();
    assertThat(
            lifeguard("check", recording, "--baseline", stored.resolve("baseline.json")).exitCode())
        .isZero();
  }

  @Test
  void checkDoesNotPassOnAPartialRecording() throws IOException {
    Path file = recording("game.jfr", run("a"), pool());
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, ByteBuffer.allocate(whole.length + 99).put(whole).put(whole, 0, 99).array());

    assertRefused(lifeguard("check", file), "partial");
    assertThat(lifeguard("report", file).out()).contains("partial");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void aBaselineAsWindowsSavesItAcceptsKnownFindingsAfterLinesMove(String charset)
      throws IOException {
    String json =
        lifeguard(
                "report",
                recording("old.jfr", run("a"), pool(), doubleRelease()),
                "--format",
                "json")
            .out();
    Path baseline = folder.resolve("known.json");
    Files.writeString(
        baseline, "\uFEFF" + String.join("\r\n", json.lines().toList()), Charset.forName(charset));
    TestEvent moved = doubleRelease().with("atLine", 120);
    Path same = recording("same.jfr", run("b"), pool(), moved);
    Path worse =
        recording("worse.jfr", run("c"), pool(), moved, doubleRelease().with("fingerprint", "b2"));

    assertThat(lifeguard("check", same, "--baseline", baseline).exitCode()).isZero();
    Result failed = lifeguard("check", worse, "--baseline", baseline);
    assertThat(failed.exitCode()).isOne();
    assertThat(failed.out())
        .contains("1 new error", "World.java:88")
        .doesNotContain("World.java:120");
  }

  @Test
  void aReportSetsAcceptedFindingsApartAndWritingTheBaselineAgainKeepsItsReasons()
      throws IOException {
    Path game =
        recording(
            "game.jfr", run("a"), pool(), doubleRelease(), TestEvent.finding("leak", "error"));
    Path baseline = folder.resolve("baseline.yaml");
    Files.writeString(
        baseline, "accepted: [{kind: leak, at: World.removeOffscreen, reason: 'See #12: later'}]");

    assertThat(lifeguard("report", game, "--baseline", baseline).out())
        .startsWith("Found 1 new error")
        .contains("error: double-release", "Accepted by the baseline", "Reason: See #12: later")
        .doesNotContain("error: leak");
    assertThat(lifeguard("report", game, "--baseline", baseline, "--format", "sarif").out())
        .doesNotContain("\"leak\"");
    Path json = folder.resolve("report.json");
    lifeguard("report", game, "--baseline", baseline, "-o", json);
    assertThat(lifeguard("check", game, "--baseline", json).out()).contains("accepts 2 known");

    lifeguard("report", game, "--baseline", baseline, "-o", baseline);
    assertThat(lifeguard("report", game, "--baseline", baseline).out())
        .startsWith("No new faults found")
        .contains("Reason: See #12: later");
  }

  @Test
  void aFindingThatHasBecomeWorseIsNew() throws IOException {
    Path baseline = folder.resolve("known.json");
    lifeguard(
        "report",
        recording("old.jfr", run("a"), pool(), doubleRelease().with("severity", "warning")),
        "-o",
        baseline);

    Path now = recording("new.jfr", run("b"), pool(), doubleRelease());
    assertThat(lifeguard("check", now, "--baseline", baseline).exitCode()).isOne();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''|is empty
          Found 1 error|line 1: expected 'accepted: ...'
          {"schema":1,|line 1: not valid JSON
          {"version":"2.1.0","runs":[]}|not a baseline
          {"schema":1}|not a JSON report
          {"schema":2,"findings":[]}|newer Lifeguard
          {"schema":1,"findings":[{}]}|finding 1 has no fingerprint
          {"schema":1,"findings":[]}{}|more than one document
          accepted: [{kind: laek, at: Gun.fire}]|Did you mean 'leak'?
          accepted: [{kind: leak}]|'at' is missing
          accepted: [{kind: leak, at: Gun.java:9}]|a class and a method
          accepted: [{kind: leak, at: Gun.fire, size: 20}]|such as '20 of 5000'
          accepted: [{kind: leak, at: Gun.fire, raeson: x}]|Did you mean 'reason'?
          """)
  void aBadBaselineIsRefusedWithItsCause(String text, String cause) throws IOException {
    Path baseline = Files.writeString(folder.resolve("known.json"), text);

    assertRefused(lifeguard("check", folder.resolve("game.jfr"), "--baseline", baseline), cause);
  }

  @Test
  void theOutputNeverReplacesARecordingAndAFailureLeavesTheOldReport() throws IOException {
    Path game = recording("game.jfr", run("a"), pool());
    Path other = Files.copy(game, folder.resolve("other.jfr"));
    Path old = Files.writeString(folder.resolve("report.txt"), "old");

    assertRefused(lifeguard("report", game, "-o", game), "over the recording");
    assertRefused(lifeguard("report", "-o", other, game), "over the recording");
    assertRefused(
        lifeguard("report", game, folder.resolve("gone.jfr"), "-o", old), "does not exist");

    assertThat(game).hasSameBinaryContentAs(other);
    assertThat(old).hasContent("old");
    assertThat(folder.toFile().list()).hasSize(3);
  }

  @Test
  void aFolderOfRecordingsMergesAndTheOutputsNameGivesTheFormat() throws IOException {
    recording("a.jfr", run("a"), pool(), doubleRelease());
    recording("b.JFR", run("b"), pool());
    Path page = folder.resolve("new folder/report.HTML");

    assertThat(lifeguard("report", folder).out()).contains("in 1 of 2 runs", "24,000");
    assertThat(lifeguard("report", folder, "-o", page)).isEqualTo(new Result(0, "", ""));
    assertThat(page).content(UTF_8).containsIgnoringCase("<html").contains("double-release");
  }

  @Test
  void badUsageGoesToStderrWithAHint() {
    assertRefused(lifeguard("reprot"), "Did you mean");
    assertRefused(lifeguard("report"), "report --help");
    assertRefused(lifeguard("report", "a.jfr", "--format", "pdf"), "--format");
    assertRefused(lifeguard(), "Examples:");
  }

  private static void assertRefused(Result result, String words) {
    assertThat(result.err()).contains(words).doesNotContain("\tat ");
    assertThat(result.out()).isEmpty();
    assertThat(result.exitCode()).isEqualTo(2);
  }

  private Result check(TestEvent... events) throws IOException {
    return lifeguard("check", recording("game.jfr", events));
  }

  private Path recording(String name, TestEvent... events) throws IOException {
    return TestRecordings.write(folder.resolve(name), events);
  }

  private static Result lifeguard(Object... args) {
    PrintStream realOut = System.out;
    PrintStream realErr = System.err;
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    System.setOut(new PrintStream(out, true, UTF_8));
    System.setErr(new PrintStream(err, true, UTF_8));
    try {
      int exitCode = Lifeguard.execute(Stream.of(args).map(String::valueOf).toArray(String[]::new));
      return new Result(exitCode, out.toString(UTF_8), err.toString(UTF_8));
    } finally {
      System.setOut(realOut);
      System.setErr(realErr);
    }
  }
}
