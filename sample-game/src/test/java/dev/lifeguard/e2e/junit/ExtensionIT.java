package dev.lifeguard.e2e.junit;

import static dev.lifeguard.e2e.junit.SampleTests.line;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Which test fails, and with what, when JUnit detects the extension and no flag is given. */
class ExtensionIT {
  private static SampleTests tests;

  @BeforeAll
  static void runSamples() {
    tests =
        SampleTests.of(
            SampleTests.jvm(
                    "Sequential$Leaks",
                    "Sequential$Misuse",
                    "Sequential$HandWritten",
                    "Sequential$BareArray",
                    "Sequential$Lifecycle",
                    "Sequential$OneInstance",
                    "Sequential$Declared",
                    "Sequential$Threads",
                    "Libraries")
                .flags("-Djunit.jupiter.extensions.autodetection.enabled=true"));
  }

  @Test
  void aLeakFailsItsTestWithTheGamesLineAndTheTests() {
    tests.passed("Leaks", "Leaks.a_healthy", "Leaks.d_healthy");
    assertThat(tests.failure("Leaks.b_losesFifty"))
        .startsWith("java.lang.AssertionError: [lifeguard] leak: 50 Bullet objects")
        .containsSubsequence("acquired at", line("Gun", "fire"), line("Sequential", "fifty"))
        .doesNotContain("dev.lifeguard.agent");
    assertThat(tests.failure("Leaks.c_losesOneOfManyAndItIsCollected"))
        .contains("leak: 1 Bullet object ", line("Gun", "fire"));
  }

  @Test
  void aTestThatEndsEarlyKeepsItsOwnResult() {
    assertThat(tests.failure("Leaks.e_failsByItself")).doesNotContain("[lifeguard]");
    assertThat(tests.failure("Leaks.f_isAborted"))
        .contains("TestAbortedException")
        .doesNotContain("[lifeguard]");
  }

  @Test
  void aDoubleReleaseFailsEachGuiltyTestAndNoOther() {
    tests.passed("Misuse", "Misuse.b_innocent");
    assertThat(tests.failure("Misuse.a_releasesTwice"))
        .containsSubsequence(
            "double-release", line("Gun", "again"), line("Gun", "hit"), line("Gun", "fire"));
    assertThat(tests.failure("Misuse.c_releasesTwiceOnTheSameLine"))
        .containsSubsequence(line("Gun", "again"), line("Sequential", "otherFirst"));
  }

  @Test
  void aTestThatSuffersFromAPoolWhichCannotBeRepairedIsToldOfTheCause() {
    assertThat(tests.failure("BareArray.a_releasesTwice")).contains("double-release");
    assertThat(tests.failure("BareArray.b_suffers"))
        .containsSubsequence("not same", "Suppressed", "a fault in BareArray.a_releasesTwice");
  }

  @Test
  void aHandWrittenPoolIsCheckedBeforeItHasReusedAnObject() {
    tests.passed("HandWritten.spends");
    assertThat(tests.failure("HandWritten.losesItsFirstObject")).contains("leak: 1 Coin");
    assertThat(tests.failure("HandWritten.releasesItsFirstObjectTwice")).contains("double-release");
  }

  @Test
  void anObjectThatWasSentAstrayIsNotAlsoALeak() {
    assertThat(tests.failure("Misuse.d_releasesToNoPool"))
        .contains("wrong-pool")
        .doesNotContain("leak:");
  }

  @Test
  void aTestLastsFromItsConstructorToItsAfterEach() {
    tests.passed(
        "Lifecycle",
        "Lifecycle.b_cleanedUpAfterwards",
        "Lifecycle.d_runsAStaticInitialiser",
        "Inner.cleanedUpByTheOuterClass",
        "OneInstance.healthy");
    assertThat(tests.failure("Lifecycle.c_losesThoseOfItsSetUp"))
        .containsOnlyOnce("leak: 2 Bullet objects");
    assertThat(tests.failure("OneInstance")).contains("double-release");
  }

  @Test
  void dynamicTestsShareTheirObjectsButNotTheirFaults() {
    tests.passed("Lifecycle.e_factory", "Lifecycle.fires", "Lifecycle.hits");
    assertThat(tests.failure("Lifecycle.releasesTwice")).contains("double-release");
  }

  @Test
  void aDeclarationCoversOnlyWhatItNames() {
    tests.passed("Declared.keepsBoth", "Misuse.e_allowed");
    assertThat(tests.failure("Declared.keepsOnlyOne")).contains("Bullet").doesNotContain("Vector2");
    assertThat(tests.failure("Misuse.f_allowsSomethingElse")).contains("double-release");
  }

  @Test
  void otherThreadsWorkForTheRunningTestUnlessTheClassStartedThem() {
    tests.passed(
        "Threads",
        "Threads.a_healthyWhileTheLoopAcquires",
        "Threads.b_healthyOnAWorker",
        "Threads.d_workerReleasesAMomentLater",
        "Threads.e_movedToAnotherThreadByJunit");
    assertThat(tests.failure("Threads.c_losesOnTheSameWorker")).contains("leak: 1 Bullet");
    assertThat(tests.failure("Threads.f_sharesAnUnsafePool"))
        .contains("cross-thread")
        .doesNotContain("junit-timeout");
  }

  @Test
  void whatALibraryKeepsByDesignIsNoLeak() {
    tests.passed(
        "Libraries",
        "Libraries.dropsWhatLibGdxDrops",
        "Libraries.disposesAWorldWithItsBodies",
        "Libraries.disposesAll",
        "Libraries.keepsABatch",
        "Libraries.releasesItsBuffers");
  }

  @Test
  void resourcesLeakAsTheirOwner() {
    assertThat(tests.failure("Libraries.forgetsABatch"))
        .containsOnlyOnce("leak:")
        .contains("1 SpriteBatch object was not disposed", line("Libraries", "batch"));
    assertThat(tests.failure("Libraries.forgetsABuffer"))
        .contains("1 ByteBuf object was not released", line("Libraries", "buffer"));
  }

  @Test
  void itLeavesNoFileAndPrintsNothing() {
    assertThat(tests.run().folder()).isEmptyDirectory();
    assertThat(tests.run().stderr()).doesNotContain("[lifeguard]");
  }
}
