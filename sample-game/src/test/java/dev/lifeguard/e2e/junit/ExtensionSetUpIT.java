package dev.lifeguard.e2e.junit;

import static dev.lifeguard.e2e.junit.SampleTests.jvm;
import static dev.lifeguard.e2e.junit.SampleTests.line;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The extension by annotation: in parallel, with options, and beside {@code -javaagent}. */
class ExtensionSetUpIT {
  @Test
  void parallelTestsAnswerOnlyForTheirOwnObjects() {
    String setting = "-Djunit.jupiter.execution.parallel.";
    SampleTests tests =
        SampleTests.of(
            jvm("Parallel")
                .flags(
                    setting + "enabled=true",
                    setting + "config.strategy=fixed",
                    setting + "config.fixed.parallelism=8"));

    tests.passed("Parallel.healthy", "Parallel.healthyOnTheSharedWorker");
    assertThat(tests.failure("Parallel.losesThree")).contains("leak: 3 Bullet");
    assertThat(tests.failure("Parallel.releasesTwice")).contains("double-release");
    assertThat(tests.failure("Parallel.losesTwoOnItsOwnThread")).contains("leak: 2 Bullet");
    assertThat(tests.failure("Parallel"))
        .containsSubsequence("leak: 4 Bullet", "in parallel", "losesFourOnTheSharedWorker");
  }

  @Test
  void theOptionsSettingSwitchesOnTheStrictLevel() {
    SampleTests tests =
        SampleTests.of(
            jvm("Annotated", "Annotated$Unchecked").flags("-Dlifeguard.options=level=strict"));

    tests.passed("Annotated.healthy", "Unchecked.losesOneUnchecked");
    assertThat(tests.failure("Annotated.losesOne")).contains("leak: 1 Bullet");
    assertThat(tests.failure("Annotated.writesAfterRelease"))
        .contains("use-after-release", line("Annotated", "write"));
    assertThat(tests.failure("Annotated.readsWhatTheResetForgot"))
        .contains("stale-state", line("Annotated", "stale"));
    assertThat(tests.run().stderr()).doesNotContain("dev.lifeguard.junit", "running game");
  }

  @Test
  void anAgentThatIsThereAlreadyIsUsed() {
    SampleTests tests =
        SampleTests.of(
            jvm("Annotated").flags("-XX:+DisableAttachMechanism", "-javaagent:" + Build.AGENT));

    tests.passed("Annotated.healthy", "Annotated.writesAfterRelease");
    assertThat(tests.failure("Annotated.losesOne")).contains("leak: 1 Bullet");
    assertThat(tests.failure("Annotated.releasesTwice")).contains("double-release");
    assertThat(tests.run().recording()).isNotEmptyFile();
  }

  @Test
  void aRecordingOfTheTestsMakesABaselineForThem() {
    SampleTests first =
        SampleTests.of(jvm("Annotated").flags("-Dlifeguard.options=file=tests.jfr"));
    Path folder = first.run().folder();
    Game.jar(Build.CLI)
        .withoutAgent()
        .args("report", "tests.jfr", "-o", "known.json")
        .in(folder)
        .run()
        .succeeded();

    SampleTests second =
        SampleTests.of(
            jvm("Annotated").in(folder).flags("-Dlifeguard.options=baseline=known.json"));

    assertThat(first.failure("Annotated.releasesTwice")).contains("double-release");
    second.passed("Annotated.releasesTwice");
  }

  @Test
  void aMistypedOptionFailsTheClass() {
    SampleTests tests = SampleTests.of(jvm("Annotated").flags("-Dlifeguard.options=levle=strict"));

    assertThat(tests.failure("Annotated")).contains("lifeguard.options", "Did you mean 'level'?");
  }

  @Test
  void aJvmThatAllowsNoAttachIsToldOfTheFlag() {
    SampleTests tests = SampleTests.of(jvm("Annotated").flags("-XX:+DisableAttachMechanism"));

    assertThat(tests.failure("Annotated")).contains("-javaagent:" + Build.AGENT);
  }
}
