package dev.lifeguard.agent;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.NoEvents;
import dev.lifeguard.agent.judge.NoLeakChecks;
import dev.lifeguard.agent.ledger.Ledger;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Watches pools for the JUnit extension alone. Findings go into the tests' failures, so unlike a
 * {@link Session} it starts no JFR, writes no file, prints nothing and never searches the heap.
 */
final class TestSession implements AgentThread.Work {
  private static final long SECOND_NANOS = TimeUnit.SECONDS.toNanos(1);

  final Judge judge;

  private final InstalledWeavers weavers;
  private long nextSecond = System.nanoTime() + SECOND_NANOS;

  private TestSession(InstalledWeavers weavers) {
    this.weavers = weavers;
    judge =
        weavers.newJudge(
            weavers.newHeapAccess(),
            fault -> {},
            new NoEvents(),
            false,
            created -> new NoLeakChecks());
  }

  static TestSession start(
      Options options, List<PoolDescription> described, InstalledWeavers weavers) {
    weavers.catalog.sites().ownership.setGamePackages(options.packages());
    TestSession session = new TestSession(weavers);
    if (options.strict()) {
      StrictLevel.start(session.judge, weavers, options.quarantine(), true);
    }
    Ledger.start(session.judge, options.strict());
    weavers.start(described);
    new AgentThread(session).start();
    return session;
  }

  /** Why nothing is watched any more, or null. */
  static @Nullable String whyFinished() {
    Throwable failure = Ledger.failure();
    return failure == null ? null : "The agent has stopped: " + FirstFailure.reason(failure);
  }

  @Override
  public boolean update(boolean saveNow) {
    long now = System.nanoTime();
    try {
      if (now - nextSecond >= 0) {
        nextSecond = now + SECOND_NANOS;
        judge.secondPassed();
        weavers.loaded.reweaveScheduled();
        // This forgets the pools of earlier tests, which would otherwise reach the limit.
        judge.scan(false);
      }
    } catch (RuntimeException | LinkageError e) {
      Ledger.fail(e);
    }
    return Ledger.failure() == null;
  }

  @Override
  public boolean finish() {
    Ledger.stop();
    return true;
  }
}
