package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.faults.AbortedCalls;
import com.example.faults.BusyLoop;
import com.example.faults.RunningLoops;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Calls that have no woven site still get their own line, and never another call's. */
class LinesIT {
  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void aCallThatFailsLeavesNoLineForTheNext(String level) {
    Run run = Game.of(AbortedCalls.class).options(level).run().succeeded();
    Report report = run.report();

    assertThat(run.stdout().lines())
        .containsExactly(
            "NullPointerException",
            "finally 1.5 false",
            "NullPointerException",
            "ExceptionInInitializerError",
            "NullPointerException",
            "IllegalStateException");
    for (Class<?> type :
        List.of(
            AbortedCalls.NullPool.class,
            AbortedCalls.NullPoolUnderLock.class,
            AbortedCalls.NullPoolInConstructor.class,
            AbortedCalls.FailedInitialiser.class,
            AbortedCalls.Overflow.class,
            AbortedCalls.ThrowingStandIn.class)) {
      assertThat(report.about(type).onlyFault("double-release").at())
          .as(type.getSimpleName())
          .isEqualTo(Line.marked(AbortedCalls.class, "again"));
    }
    assertThat(report.about(AbortedCalls.Prewarmed.class).onlyFault("double-release").at())
        .isEqualTo(Line.marked(AbortedCalls.class, "inInitialiser"));
  }

  @Test
  void aLoopThatWasRunningAtAnAttachKeepsItsLines() {
    try (Running game = Game.of(RunningLoops.class).withoutAgent().start()) {
      String pid = Long.toString(game.awaitOutput("waiting 1").pid());
      Path file = game.folder().resolve("attached.jfr");
      Cli.run("attach", pid, "--file", file.toString()).succeeded();
      game.send("").awaitOutput("waiting 2");
      Cli.run("detach", pid).succeeded();
      Run run = game.send("").send("quit").awaitExit().succeeded();
      Report report = Cli.report(file);

      String trace = "RunningLoops.main(" + Line.marked(RunningLoops.class, "trace") + ")";
      assertThat(run.stdout().lines().filter(line -> line.endsWith(trace))).hasSize(2);
      assertThat(report.about(RunningLoops.Bullet.class).onlyFault("double-release").lines())
          .isEqualTo(Line.allMarked(RunningLoops.class, "", "again", "release", "acquire"));
      assertThat(report.about(RunningLoops.Spark.class).onlyFault("double-release").at())
          .isEqualTo(Line.marked(RunningLoops.class, "sparkAgain"));
      assertThat(report.json().toString())
          .doesNotContain("(Unknown Source")
          .contains("SparkEmitter had to be changed while it was running");
    }
  }

  @Test
  void aLoopsClassIsWovenAfterAllOnceItsCallsWouldLoseTheirLines() {
    try (Running game = Game.of(BusyLoop.class).withoutAgent().start()) {
      Path file = game.folder().resolve("attached.jfr");
      String pid = Long.toString(game.awaitOutput("playing").pid());
      Cli.run("attach", pid, "--file", file.toString()).succeeded();
      game.awaitOutput("woven").send("").awaitExit().succeeded();
      Report report = Cli.report(file);

      assertThat(report.onlyFault("double-release").lines())
          .isEqualTo(Line.allMarked(BusyLoop.class, "", "again", "release", "acquire"));
      assertThat(report.json().toString())
          .contains("BusyLoop.main(" + Line.marked(BusyLoop.class, "loop") + ")")
          .doesNotContain("(Unknown Source");
    }
  }
}
