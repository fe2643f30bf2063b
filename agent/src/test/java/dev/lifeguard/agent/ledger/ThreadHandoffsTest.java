package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.counters.PoolType;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.StampedLock;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ThreadHandoffsTest {
  @RegisterExtension final RecordingListener ledger = new RecordingListener();

  private final Object lock = new Object();
  private final Object otherLock = new Object();
  private final StampedLock stamped = new StampedLock();
  private TestPool pool;

  @BeforeEach
  void fillWithoutALock() {
    ledger.locks.addAll(List.of(lock, otherLock, stamped));
    pool = new TestPool(PoolType.define(0));
    pool.useOnce(1);
  }

  @Test
  void handingAPoolOverIsNoFault() {
    onAnotherThread(() -> pool.useOnce(2));

    assertThat(ledger.faults).isEmpty();
  }

  @Test
  void aVisitBetweenTwoUsesIsReportedOnce() {
    onAnotherThread(() -> pool.useOnce(2));
    pool.useOnce(3);
    pool.useOnce(4);

    assertThat(ledger.faults).containsExactly("turns of 2 and 3");
  }

  @Test
  void turnsUnderOneMonitorAreNoFault() {
    for (int i = 0; i < 3; i++) {
      onAnotherThread(() -> useUnder(lock, 2));
      useUnder(lock, 3);
    }

    assertThat(ledger.faults).isEmpty();
  }

  @Test
  void aWriteLockCountsAndAReadLockDoesNot() {
    Runnable write =
        () -> {
          long stamp = stamped.writeLock();
          pool.useOnce(2);
          stamped.unlock(stamp);
        };
    onAnotherThread(write);
    write.run();
    assertThat(ledger.faults).isEmpty();

    stamped.asReadLock().lock();
    pool.useOnce(3);
    assertThat(ledger.faults).containsExactly("turns of 2 and 3");
  }

  @Test
  void twoDifferentLocksAreNoProtection() {
    onAnotherThread(() -> useUnder(otherLock, 2));
    useUnder(lock, 3);

    assertThat(ledger.faults).containsExactly("turns of 2 and 3");
  }

  @Test
  void oneUnlockedUseAtALockedSiteIsFound() {
    onAnotherThread(() -> useUnder(lock, 2));
    useUnder(lock, 3);
    pool.useOnce(3);

    assertThat(ledger.faults).containsExactly("turns of 2 and 3");
  }

  @Test
  void aVisitorsUnlockedCallIsTheOneThatIsNamed() {
    onAnotherThread(
        () -> {
          useUnder(lock, 2);
          pool.useOnce(5);
        });
    useUnder(lock, 3);

    assertThat(ledger.faults).containsExactly("turns of 5 and 3");
  }

  @Test
  void enteringWhileAnotherThreadIsInsideIsAnOverlap() {
    pool.acquire(2, () -> onAnotherThread(() -> pool.acquire(3)));

    assertThat(ledger.faults).containsExactly("overlap of 3 and 2");
  }

  @Test
  void aDoubleAcquireIsARaceIfAnotherThreadEnteredDuringTheCall() {
    Object only = pool.idle.peek();
    // This thread has not yet marked itself as inside when the other takes the object.
    Hooks.pass(2);
    CallCounter counter = Hooks.enter(pool, pool.type.id);
    onAnotherThread(() -> pool.acquire(3));
    Hooks.acquired(counter, 0, only);

    assertThat(ledger.faults).startsWith("overlap of 2 and 3");
  }

  private void useUnder(Object monitor, int site) {
    synchronized (monitor) {
      pool.useOnce(site);
    }
  }

  private static void onAnotherThread(Runnable work) {
    CompletableFuture.runAsync(work, task -> new Thread(task).start()).join();
  }
}
