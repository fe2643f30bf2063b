package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.libraries.CommonsChores;
import dev.lifeguard.e2e.Report.Pool;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class CommonsPoolIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(CommonsChores.class).run().succeeded();
    report = run.report();
  }

  @Test
  void prewarmingRefusingInvalidatingAndClosingAgreeWithThePoolsOwnCounters() {
    Report tended = report.about(CommonsChores.Tended.class);
    Pool pool = tended.onlyPool();

    assertThat(tended.faults()).isEmpty();
    assertThat(pool)
        .extracting(Pool::acquires, Pool::releases, Pool::inUse)
        .containsExactly(4L, 4L, 0L);
    assertThat(
            "created=%d discarded=%d swept=%d\n"
                .formatted(pool.created(), pool.discarded(), pool.swept()))
        .isEqualTo(run.stdout());
  }

  @Test
  void anAbandonedObjectIsALeakAndItsLateReturnNoDoubleRelease() {
    assertThat(report.about(CommonsChores.Abandoned.class).onlyFault("leak").at())
        .isEqualTo(Line.marked(CommonsChores.class, "abandoned"));
  }

  @Test
  void clearingASoftPoolSweepsItsIdleObjects() {
    assertThat(report.about(CommonsChores.Soft.class).onlyPool())
        .extracting(Pool::created, Pool::swept, Pool::discarded, Pool::idle)
        .containsExactly(4L, 3L, 0L, 1L);
  }

  @Test
  void anInvalidatedObjectWasNotDiscardedByAFullPool() {
    Report broken = report.about(CommonsChores.Broken.class);

    assertThat(broken.findings()).isEmpty();
    assertThat(broken.onlyPool())
        .extracting(Pool::releases, Pool::discarded, Pool::inUse, Pool::idle)
        .containsExactly(1_000L, 0L, 0L, 1L);
  }

  @Test
  void anObjectThatIsReturnedUnderTheWrongKeyStaysInUse() {
    Report keyed = report.about(CommonsChores.Keyed.class);

    assertThat(keyed.onlyFault("wrong-pool"))
        .extracting(Report.Finding::count, Report.Finding::at)
        .containsExactly(3L, Line.marked(CommonsChores.class, "wrong-key"));
    assertThat(keyed.onlyPool()).extracting(Pool::inUse, Pool::idle).containsExactly(2L, 1L);
  }
}
