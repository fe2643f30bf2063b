package dev.lifeguard.e2e.safety;

import static com.example.safety.ShortLives.OBJECTS;
import static com.example.safety.ShortLives.POOLS;
import static com.example.safety.ShortLives.THREADS;
import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.SortedIntList;
import com.example.safety.ShortLives;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A record for each of the program's pools would fill its heap ten times over. */
class ShortLivesIT {
  private static Report report;

  @BeforeAll
  static void play() {
    report = Game.of(ShortLives.class).flags("-Xmx64m").report();
  }

  @Test
  void shortLivedPoolsAreCountedExactly() {
    assertCounts(SortedIntList.Node.class, 2 * POOLS, POOLS, POOLS, POOLS);
    assertCounts(ShortLives.Handmade.class, 2 * POOLS, 2 * POOLS, POOLS, 0);
    assertCounts(ShortLives.Twice.class, POOLS, POOLS + 1, POOLS, 0);
  }

  @Test
  void shortLivedObjectsAndThreadsAreCountedExactly() {
    assertCounts(ShortLives.Discarded.class, 2 * OBJECTS, 2 * OBJECTS, OBJECTS + 1, 0);
    assertCounts(ShortLives.Visited.class, THREADS, THREADS, 1, 0);
  }

  @Test
  void theOneFaultIsFoundAndTheReportSaysWhatWasOnlySampled() {
    assertThat(report.onlyFault("double-release").at())
        .isEqualTo(Line.marked(ShortLives.class, "again"));
    assertThat(report.findings("growth")).isEmpty();
    assertThat(report.pools()).noneMatch(pool -> pool.name().contains("Lexer"));
    assertThat(Checks.isCutShort(report)).isFalse();
    assertThat(Checks.notes(report))
        .anyMatch(note -> note.matches(".*Twice.*only a sample.*"))
        .anyMatch(note -> note.matches("ShortLives.SMALL .*so many objects.*"));
  }

  private static void assertCounts(
      Class<?> type, long acquires, long releases, long created, long inUse) {
    assertThat(report.about(type).onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::created, Pool::inUse)
        .containsExactly(acquires, releases, created, inUse);
  }
}
