package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.example.faults.Leaks;
import dev.lifeguard.e2e.Report.Finding;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class LeakIT {
  private static Report withoutGc;
  private static Report withGc;

  @BeforeAll
  static void play() {
    withoutGc =
        Game.of(Leaks.class)
            .args("short")
            .flags("-XX:+UnlockExperimentalVMOptions", "-XX:+UseEpsilonGC", "-Xmx1g")
            .report();
    withGc = Game.of(Leaks.class).args("long").report();
  }

  @Test
  void objectsCollectedWhileInUseAreALeak() {
    assertLeak(withGc.about(Leaks.Collected.class), "collected", 100);
  }

  @Test
  void reachableObjectsThatPileUpAreALeakInAShortRun() {
    assertLeak(withoutGc.about(Leaks.Hoarded.class), "hoarded", 200);
  }

  @Test
  void droppedObjectsAreALeakThoughNothingIsEverCollected() {
    assertLeak(withoutGc.about(Leaks.Dropped.class), "dropped", 200);
  }

  @Test
  void youngCollectionsInAShortRunHideNoLeak() {
    Report report =
        Game.of(Leaks.class).args("young").flags("-XX:+UseSerialGC", "-Xmn16m").report();

    assertLeak(report, "young", 500);
  }

  @Test
  void oneObjectInAMillionIsALeakWhetherDroppedOrKept() {
    assertLeak(withGc.about(Leaks.Rare.class), "rare", 10);
    assertLeak(withGc.about(Leaks.RareHoarded.class), "rare-hoarded", 10);
  }

  @Test
  void aLeakThroughAFacadeOrAnOverrideIsAtItsCaller() {
    assertLeak(withGc.about(Leaks.ViaFacade.class), "facade", 100);
    assertLeak(withGc.about(Leaks.ViaOverride.class), "override", 100);
  }

  @Test
  void aLeakThroughAMethodReferenceOrReflectionIsAtTheCall() {
    assertLeak(withGc.about(Leaks.ViaReference.class), "reference", 100);
    assertLeak(withGc.about(Leaks.ViaReflection.class), "reflection", 100);
  }

  @Test
  void growthAtASiteThatNeverReleasedIsOnlyInfo() {
    assertThat(withoutGc.about(Leaks.NeverReleased.class).findings("leak"))
        .extracting(Finding::severity, Finding::at)
        .containsExactly(tuple("info", Line.marked(Leaks.class, "never-released")));
  }

  @Test
  void objectsThatComeBackInTheEndAreNoLeak() {
    assertThat(withGc.about(Leaks.Returned.class).findings("leak")).isEmpty();
  }

  private static void assertLeak(Report report, String marker, long lost) {
    Finding leak = report.onlyFault("leak");
    assertThat(leak.severity()).isEqualTo("error");
    assertThat(leak.at()).isEqualTo(Line.marked(Leaks.class, marker));
    assertThat(report.onlyPool().inUse()).isEqualTo(lost);
    // The youngest of the lost objects may still pass for ones in honest use.
    assertThat(leak.count()).isBetween(lost * 8 / 10, lost);
  }
}
