package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.jdk.PrivilegedTransformer;
import dev.lifeguard.agent.ledger.base.OwnCost;
import java.lang.instrument.ClassFileTransformer;
import java.security.ProtectionDomain;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class OwnCostTest implements OwnCost.Counter {
  private static final long WORK_NANOS = 5_000_000;

  private final Thread testThread = Thread.currentThread();
  private long allocated;
  private long own;
  private int readings;

  @Override
  public long ofCurrentThread() {
    readings++;
    return Thread.currentThread().equals(testThread) ? allocated : -1;
  }

  @Override
  public void ownThreadEnds() {}

  @Override
  public void addOwn(long bytes) {
    own += bytes;
  }

  @BeforeEach
  void start() {
    OwnCost.countIn(this);
  }

  @AfterEach
  void stop() {
    OwnCost.countIn(null);
  }

  @Test
  void nestedWorkCountsOnceAndTheGamesNotAtAll() {
    allocated += 1000;
    Privileged.run(
        () -> {
          allocated += 20;
          Privileged.run(() -> allocated += 3);
        });

    assertThat(own).isEqualTo(23);
  }

  @Test
  void theTimeOfNestedWorkCountsOnceAndTheGamesNotAtAll() {
    OwnCost.countIn(null); // Time is measured from the start, before the JVM's counters load.
    OwnCost.takeNanos();
    long start = System.nanoTime();
    Privileged.run(
        () -> {
          work();
          Privileged.run(OwnCostTest::work);
        });
    long elapsed = System.nanoTime() - start;
    work();

    assertThat(OwnCost.takeNanos()).isBetween(2 * WORK_NANOS, elapsed);
    assertThat(OwnCost.takeNanos()).isZero();
  }

  @Test
  void aSectionThatNeverEndsStopsTheTimingOnlyUntilTheNextFrame() {
    OwnCost.beginExact();
    OwnCost.takeNanos();
    Privileged.run(OwnCostTest::work);

    assertThat(OwnCost.takeNanos()).isGreaterThanOrEqualTo(WORK_NANOS);
  }

  @Test
  void aSampleOfFrequentSectionsStandsForAllButNotForWhatIsMeasuredInside() {
    int sections = 200_000;
    for (int i = 0; i < sections; i++) {
      allocated += 1000;
      long mark = OwnCost.begin();
      allocated += 48;
      if (i % 1000 == 0) {
        Privileged.run(() -> allocated += 50_000);
      }
      OwnCost.end(mark);
    }

    assertThat(own).isCloseTo(sections * (48L + 50), withinPercentage(0.1));
    assertThat(readings).isLessThan(sections / 10);
  }

  @Test
  void measuringGoesOnAfterWorkThatFailed() {
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                Privileged.run(
                    () -> {
                      allocated += 20;
                      throw new IllegalStateException();
                    }));
    Privileged.run(() -> allocated += 3);

    assertThat(own).isEqualTo(23);
  }

  @Test
  void weavingAClassOfTheGamesCounts() throws Exception {
    ClassFileTransformer weaver =
        new ClassFileTransformer() {
          @Override
          public byte[] transform(
              @Nullable ClassLoader loader,
              @Nullable String name,
              @Nullable Class<?> loaded,
              @Nullable ProtectionDomain domain,
              byte[] original) {
            allocated += 500;
            return original;
          }
        };

    new PrivilegedTransformer(weaver)
        .transform(null, new ClassLoader() {}, "Game", null, null, new byte[0]);

    assertThat(own).isEqualTo(500);
  }

  private static void work() {
    long start = System.nanoTime();
    while (System.nanoTime() - start < WORK_NANOS) {
      Thread.onSpinWait();
    }
  }
}
