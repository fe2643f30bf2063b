package dev.lifeguard.agent.judge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.heap.ClassLayouts;
import dev.lifeguard.agent.heap.FieldNames;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.TestPool;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Drives the real ledger, and looks at the findings and notes that the judge makes of it. */
class JudgeTest {
  private final Catalog catalog = Catalog.withBuiltInLibraries();
  private final List<Finding> printed = new ArrayList<>();
  private Judge judge;
  private PoolCatalog.RegisteredPool registered;
  private TestPool pool;

  @BeforeEach
  void start() {
    catalog.pools().add(PoolCatalog.DESCRIBED, List.of(PoolDescription.of("game.Shots").build()));
    registered = catalog.pools().poolsOfClass("game/Shots").get(0);
    ClassLayouts layouts =
        new ClassLayouts(new FieldNames(), field -> false, type -> false, type -> false);
    judge =
        new Judge(
            catalog,
            (caller, discovered) -> {},
            object -> 16,
            name -> null,
            printed::add,
            new NoEvents(),
            false,
            new HeldLockFinder(layouts, () -> new Class<?>[0]),
            unused -> new NoLeakChecks());
    Ledger.start(judge, false);
    pool = new TestPool(registered.type);
  }

  @AfterEach
  void stop() {
    Ledger.stop();
    Ledger.forget();
  }

  @Test
  void aDoubleReleaseAndTheSecondOwnerThatFollowsAreOneFinding() {
    releaseTwice();
    pool.acquire(line(4));
    pool.acquire(line(5));

    assertThat(findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.kind).isEqualTo(FindingKind.DOUBLE_RELEASE);
              assertThat(
                      List.of(finding.acquiredAt, finding.releasedAt, finding.at, finding.otherAt))
                  .extracting(line -> line.site().line())
                  .containsExactly(1, 2, 3, 5);
            });
    assertThat(printed).hasSize(1);
  }

  @Test
  void aPoolThatIsOnlyCountedGetsANoteInsteadOfFindings() {
    registered.withheld = "it could not be woven";
    releaseTwice();

    assertThat(findings()).isEmpty();
    assertThat(catalog.notes().all()).anyMatch(note -> note.endsWith("it could not be woven."));
    assertThat(judge.pools.reported().get(0).totals.releases).isEqualTo(2);
  }

  @Test
  void aRaceReplacesTheMilderFindingAndExplainsLaterMisuse() {
    pool.useOnce(line(6));
    onAnotherThread(() -> pool.useOnce(line(7)));
    pool.useOnce(line(6));
    assertThat(findings()).extracting(found -> found.severity).containsExactly(Severity.INFO);

    pool.acquire(line(8), () -> onAnotherThread(() -> pool.acquire(line(9))));
    releaseTwice();
    assertThat(findings())
        .extracting(found -> found.kind, found -> found.severity)
        .containsExactly(tuple(FindingKind.CROSS_THREAD, Severity.ERROR));
    assertThat(catalog.notes().all()).anyMatch(note -> note.contains("two threads were inside"));
  }

  @Test
  void poolsOfOneCreationSiteAndTypeAreAddedUp() {
    TestPool second = new TestPool(registered.type);
    pool.useOnce(line(1));
    second.acquire(line(1));
    judge.scan(false);

    assertThat(judge.pools.reported())
        .extracting(sum -> sum.instances, sum -> sum.totals.acquires, sum -> sum.totals.inUse)
        .containsExactly(tuple(2L, 2L, 1L));
  }

  private void releaseTwice() {
    Object object = pool.acquire(line(1));
    pool.release(line(2), object);
    pool.release(line(3), object);
  }

  private int line(int number) {
    return catalog.sites().idOf("game.World", "update", "World.java", number, "call");
  }

  private List<Finding> findings() {
    judge.scan(false);
    List<Finding> all = new ArrayList<>();
    judge.findings.publish(true, all::add);
    return all;
  }

  private static void onAnotherThread(Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
  }
}
