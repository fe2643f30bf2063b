package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.handmade.AllAtOnce;
import com.example.handmade.Borderline;
import com.example.handmade.Doubtful;
import com.example.handmade.LookAlikes;
import com.example.handmade.Open;
import com.fasterxml.jackson.core.util.BufferRecycler;
import dev.lifeguard.e2e.Report.Pool;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What discovery leaves out, and hand-written pools whose objects come back in other ways. */
class DiscoveryIT {
  private static final long ACQUIRES = (long) AllAtOnce.FRAMES * AllAtOnce.EACH_FRAME;

  @Test
  void lookAlikesDoNotAppearAndDoNotDisturbARealPool() {
    Report report = Game.of(LookAlikes.class).report();

    assertThat(report.onlyPool())
        .extracting(Pool::type, Pool::acquires, Pool::releases)
        .containsExactly(
            LookAlikes.Real.class.getName(), (long) LookAlikes.FRAMES, (long) LookAlikes.FRAMES);
    assertThat(report.faults()).isEmpty();
  }

  @Test
  void aDiscoveredPoolWhoseObjectsReturnUnseenGetsCountsAndAReason() {
    Run run = Game.of(AllAtOnce.class).run().succeeded();
    Report report = run.report();

    assertAllCameBack(report, AllAtOnce.Freed.class);
    assertThat(report.about(AllAtOnce.Disposed.class).onlyPool().inUse()).isEqualTo(1);
    assertThat(report.about(AllAtOnce.Prewarmed.class).onlyPool())
        .extracting(Pool::created, Pool::idle)
        .containsExactly(1L, 1L);
    for (Class<?> type : new Class<?>[] {AllAtOnce.Swept.class, Open.Pushed.class}) {
      assertThat(report.about(type).onlyPool())
          .extracting(Pool::acquires, Pool::releases)
          .containsExactly(ACQUIRES + AllAtOnce.FRAMES, ACQUIRES);
    }
    assertThat(report.faults()).isEmpty();
    assertThat(run.stderr()).doesNotContain("double-");
    assertThat(report.json().get("notes").toString())
        .contains("Sweeping.endFrame adds to free", "Intruder.push adds to free");
  }

  @Test
  void whatIsOnlyCountedOrSuggestedComesWithAPoolsFileThatWorks() {
    Report report = Game.of(Borderline.class).report();

    assertThat(report.about(Borderline.Screen.class).findings()).isEmpty();
    assertThat(report.onlyFault("double-release").lines())
        .isEqualTo(Line.allMarked(Borderline.class, "", "again", "release", "acquire"));
    assertThat(report.json().get("notes").toString()).contains("not searched", "com.fasterxml");

    String entries =
        Stream.of("History", "Group", "ConcurrentDequePoolBase")
            .map(name -> suggestedEntry(report, name))
            .collect(Collectors.joining(", ", "pools: [", "]"));
    Report confirmed =
        Game.of(Borderline.class).file("pools.yaml", entries).options("pools=pools.yaml").report();

    assertThat(confirmed.about(Borderline.Screen.class).onlyFault("double-release").at())
        .isEqualTo(Line.marked(Borderline.class, "sameScreen"));
    for (Class<?> type : new Class<?>[] {Borderline.Sprite.class, BufferRecycler.class}) {
      assertThat(confirmed.about(type).onlyPool())
          .extracting(Pool::acquires, Pool::releases)
          .containsExactly((long) Borderline.ROUNDS, (long) Borderline.ROUNDS);
    }
  }

  @Test
  void describedPoolsMayReleaseAllAtOnceOrNever() {
    Report report =
        Game.of(AllAtOnce.class).options("pools=" + HandWrittenPoolsIT.POOLS_FILE).report();

    assertAllCameBack(report, AllAtOnce.Freed.class);
    assertAllCameBack(report, Doubtful.Temporary.class);
    assertThat(report.about(AllAtOnce.Disposed.class).onlyPool().inUse()).isEqualTo(1);
    assertThat(report.about(Doubtful.Drained.class).onlyPool().acquires()).isEqualTo(ACQUIRES);
    assertThat(report.faults()).isEmpty();
  }

  @Test
  void aMistakeInThePoolsFileStopsTheLaunch() {
    Run run =
        Game.of(AllAtOnce.class)
            .file("pools.yaml", "pools:\n  - class: A\n    aquire: take\n")
            .options("pools=pools.yaml")
            .run();

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr()).contains("line 3", "Did you mean 'acquire'?").hasLineCount(1);
  }

  @Test
  void discoverOnlyMentionsALibraryThatIsAlreadyWatched() {
    Run run = Cli.run("discover", Build.library("gdx-1.9.10").toString()).succeeded();

    assertThat(run.stdout()).contains("Already watched", "libGDX").doesNotContain("class:");
  }

  @Test
  void discoverRefusesWhatIsNotThere() {
    Run run = Cli.run("discover", "absent.jar");

    assertThat(run.exitCode()).isEqualTo(2);
    assertThat(run.stderr()).isEqualTo("lifeguard: absent.jar: no such file or folder\n");
  }

  private static String suggestedEntry(Report report, String poolClass) {
    String notes = report.json().get("notes").toString();
    Matcher entry =
        Pattern.compile("`pools: \\[([^`]*\\$" + poolClass + ",[^`]*)]`").matcher(notes);
    assertThat(entry.find()).as("an entry for %s in %s", poolClass, notes).isTrue();
    return entry.group(1);
  }

  private static void assertAllCameBack(Report report, Class<?> type) {
    assertThat(report.about(type).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::created, Pool::inUse)
        .containsExactly(ACQUIRES, ACQUIRES, (long) AllAtOnce.EACH_FRAME, 0L);
  }
}
