package dev.lifeguard.reports.output;

import static dev.lifeguard.reports.fixtures.TestEvent.doubleRelease;
import static dev.lifeguard.reports.fixtures.TestEvent.note;
import static dev.lifeguard.reports.fixtures.TestEvent.pool;
import static dev.lifeguard.reports.fixtures.TestEvent.report;
import static dev.lifeguard.reports.fixtures.TestEvent.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.fixtures.TestEvent;
import dev.lifeguard.reports.live.PoolRates;
import dev.lifeguard.reports.model.Report;
import java.util.List;
import org.junit.jupiter.api.Test;

class TextReportTest {
  @Test
  void disposablesAreNotCalledPools() throws Exception {
    TestEvent textures =
        pool()
            .with("poolId", 2)
            .with("pool", "Texture")
            .with("type", "com.example.Texture")
            .with("resource", true)
            .with("created", 12_000);

    assertThat(TextReport.full(report(run("a"), textures), AnsiColors.PLAIN))
        .startsWith("No faults found in 1 kind of buffer or disposable.")
        .containsPattern("Texture +12,000 +11,980 +20 +64 +-")
        .doesNotContain("Pools", "save", "reused");
    assertThat(TextReport.full(report(run("a"), pool(), textures), AnsiColors.PLAIN))
        .startsWith("No faults found in 1 object pool and 1 kind of buffer or disposable.");
  }

  @Test
  void aRowForSeveralPoolsSaysHowManyAndThatDroppedOnesCount() throws Exception {
    assertThat(TextReport.full(report(run("a"), pool().with("instances", 37)), AnsiColors.PLAIN))
        .containsPattern("reused +pools\\R.*% +37\\R")
        .contains("Pools that one line made are counted together");
  }

  @Test
  void theVerdictSaysIfAPoolWasNotChecked() throws Exception {
    assertThat(
            TextReport.full(report(run("a"), pool().with("countedOnly", true)), AnsiColors.PLAIN))
        .startsWith("No faults found in 1 object pool (1 counted, but not checked).");
  }

  @Test
  void theVerdictComesFirstAndLibraryFramesAreFolded() throws Exception {
    Report report = report(run("a").after(2500), pool(), doubleRelease());

    assertThat(TextReport.full(report, AnsiColors.PLAIN))
        .isEqualToNormalizingNewlines(
            """
            Found 1 error in the use of 1 object pool.
            Lifeguard watched 12,000 acquires (an object leaving a pool) over 2.5 s.

            error: double-release: a Bullet was released while already idle
                released again at  World.removeOffscreen(World.java:88)
                first released at  World.hit(World.java:64)
                acquired at        an unknown line
              Seen:    3 times, on thread "main"
              Effect:  The pool will hand one Bullet to two owners.
              Remedy:  Release it in one place.
              Stack of the first faulty call:
                  com.example.World.removeOffscreen(World.java:88)
                  ... 2 library frames
                  com.example.Main.main(Main.java:5)

            Frames and garbage
              Frames       Not measured by this recording's agent.
              Collections  None.
              Garbage      Not measured by this recording's agent.

            Pools
              pool                          acquires  releases  created  in use  peak  idle  reused
              Pool<Bullet> (World.java:31)    12,000    11,980       64      20    64    44   99.4%
              What the pools save is unknown, since the agent did not measure their objects.

            Not watched or checked
              - use-after-release and stale-state were not checked: add the agent option level=strict.
            """);
  }

  @Test
  void aPoolThatSavesNothingIsNamed() throws Exception {
    Report report = report(run("a"), pool().with("created", 12_000));

    assertThat(TextReport.full(report, AnsiColors.PLAIN))
        .contains("Pool<Bullet> (World.java:31) saved nothing");
  }

  @Test
  void namesFromTheGameCannotSteerTheTerminal() throws Exception {
    String hostile = "\033]0;x\007\r\u009b\u202e";
    TestEvent finding = doubleRelease();
    for (String field :
        List.of(
            "kind",
            "summary",
            "effect",
            "remedy",
            "atMethod",
            "atLabel",
            "threadName",
            "field",
            "staleValue",
            "stack")) {
      finding.with(field, hostile);
    }
    Report report = report(run("a"), pool().with("pool", hostile), finding, note(hostile));

    for (String output :
        List.of(
            TextReport.full(report, AnsiColors.PLAIN),
            TextReport.live(report, new PoolRates(), AnsiColors.PLAIN),
            TextReport.full(report, AnsiColors.COLOUR).replaceAll("\033\\[[0-9;]+m", ""),
            JsonReport.of(report),
            SarifReport.of(report, new SourceFolders(List.of()), "1"))) {
      assertThat(output.lines()).allMatch(line -> line.matches("[ -~]*"));
      assertThat(output).containsIgnoringCase("\\u001b");
    }
  }
}
