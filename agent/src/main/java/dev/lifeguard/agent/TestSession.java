package dev.lifeguard.agent;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.LeakChecks;
import dev.lifeguard.agent.judge.OperationListener;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.List;
import java.util.Map;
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
    judge = weavers.newJudge(fault -> {}, new NoEvents(), false, created -> new NoHeapSearch());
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

  private static final class NoEvents implements OperationListener {
    @Override
    public void acquired(
        ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {}

    @Override
    public void released(
        ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {}

    @Override
    public void swept(ReportedPool pool, long objects, long nanos) {}

    @Override
    public void misused(Finding finding) {}

    @Override
    public boolean isRecording() {
      return false;
    }
  }

  private static final class NoHeapSearch implements LeakChecks {
    @Override
    public boolean acquired(PoolCounters counters, ReportedPool pool, int site, ObjectState state) {
      return false;
    }

    @Override
    public void released(int site, ObjectState state) {}

    @Override
    public void frameEnded() {}

    @Override
    public void checkInBackground() {}

    @Override
    public void checkAtExit() {}

    @Override
    public Map<String, Finding> findings() {
      return Map.of();
    }
  }
}
