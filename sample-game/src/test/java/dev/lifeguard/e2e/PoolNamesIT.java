package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.names.PoolHolders;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PoolNamesIT {
  private static Run run;
  private static Report report;

  @BeforeAll
  static void play() {
    run = Game.of(PoolHolders.class).run().succeeded();
    report = run.report();
  }

  @ParameterizedTest
  @CsvSource({
    "InStatic, PoolHolders.STATIC",
    "InInstance, PoolHolders.instance",
    "ByFactory, PoolHolders.fromFactory",
    "ByGetter, PoolHolders.behindGetter",
    "Passed, Gun.ammunition",
    "Twin, PoolHolders.left + PoolHolders.right",
    "Shared, PoolHolders.shared",
    "Apple, Crate.inner<Apple>",
    "Pear, Crate.inner<Pear>",
    "OnlyObtained, ReflectionPool<OnlyObtained>",
    "Checked, CheckedPool<Checked>",
    "InLocal, MakerPool<InLocal>"
  })
  void aPoolIsNamedAfterTheFieldThatHoldsIt(String type, String name) {
    assertThat(report.about(PoolHolders.class.getName() + '$' + type).onlyPool().name())
        .startsWith(name + " (PoolHolders.java:");
  }

  @Test
  void theRecordingListsCallsThatNeverRanAndClassesThatHaveNone() {
    Map<String, String> calls = new HashMap<>();
    run.events("lifeguard.PoolCalls")
        .forEach(event -> calls.put(event.getString("className"), event.getString("calls")));

    assertThat(calls.get(PoolHolders.class.getName())).contains("\tneverCalled\tfree\n");
    assertThat(calls).containsEntry(PoolHolders.Twin.class.getName(), "");
  }

  @Test
  void theNameIsThereForTheFirstFaultAndRunsNoCodeOfTheGames() {
    assertThat(run.stderr()).contains("already idle in PoolHolders.fromFactory (");
    assertThat(run.stdout()).isEmpty();
  }
}
