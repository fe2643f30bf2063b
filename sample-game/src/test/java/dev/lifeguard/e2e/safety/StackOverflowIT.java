package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.Overflows;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Report.Pool;
import dev.lifeguard.e2e.Run;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StackOverflowIT {
  private static final List<Class<?>> TYPES =
      List.of(
          Overflows.Paired.class,
          Overflows.Nested.class,
          Overflows.Late.class,
          Overflows.Batched.class);

  /** The compilers lay out frames differently, and so move the point at which a hook overflows. */
  @ParameterizedTest
  @CsvSource({
    "-XX:TieredStopAtLevel=1, standard",
    "-XX:+TieredCompilation, standard",
    "-XX:+TieredCompilation, strict"
  })
  void countsStayExactAndOnlyTheLaterFaultIsFound(String compilers, String level) {
    Run run = Game.of(Overflows.class).flags(compilers).options("level=" + level).run().succeeded();
    Report report = run.report();

    assertThat(Checks.notOurs(run)).isEmpty();
    assertThat(Checks.isCutShort(report)).isFalse();
    assertThat(report.onlyFault("double-release").at())
        .isEqualTo(Line.marked(Overflows.class, "again"));
    List<String> own = run.stdout().lines().toList();
    for (int i = 0; i < TYPES.size(); i++) {
      Pool pool = report.about(TYPES.get(i)).onlyPool();
      assertThat(pool.acquires() + " " + pool.inUse())
          .as("acquires and objects in use of %s", pool)
          .isEqualTo(own.get(i));
      assertThat(pool.releases()).isEqualTo(pool.acquires() - pool.inUse());
    }
  }
}
