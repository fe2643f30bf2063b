package dev.lifeguard.agent.bench;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pool;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * Runs a suite with no warm-up, as a build does. It prints the milliseconds to the end of the first
 * test, and the mean of the others, by the clock and by their thread's CPU time.
 */
public final class TestCostProbe implements TestExecutionListener {
  static final int TESTS = 2000;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private long firstEnd;
  private long lastEnd;
  private long firstCpu;
  private long lastCpu;
  private int passed;

  /** Each test makes a pool of its own, which is the costlier habit. */
  static final class Suite {
    private static final int PAIRS = Integer.getInteger("pairs", 0);

    @RepeatedTest(TESTS)
    void usesAPool() {
      Pool<Vector2> pool =
          new Pool<>() {
            @Override
            protected Vector2 newObject() {
              return new Vector2();
            }
          };
      for (int i = 0; i < PAIRS; i++) {
        pool.free(pool.obtain());
      }
    }
  }

  public static void main(String[] args) {
    TestCostProbe probe = new TestCostProbe();
    long start = System.nanoTime();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request().selectors(selectClass(Suite.class)).build(),
            probe);
    if (probe.passed != TESTS) {
      throw new IllegalStateException("only " + probe.passed + " tests passed");
    }
    System.out.println(
        (probe.firstEnd - start) / 1e6
            + " "
            + (probe.lastEnd - probe.firstEnd) / 1e6 / (TESTS - 1)
            + " "
            + (probe.lastCpu - probe.firstCpu) / 1e6 / (TESTS - 1));
  }

  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.isTest() && result.getStatus() == TestExecutionResult.Status.SUCCESSFUL) {
      lastEnd = System.nanoTime();
      lastCpu = THREADS.getCurrentThreadCpuTime();
      if (passed++ == 0) {
        firstEnd = lastEnd;
        firstCpu = lastCpu;
      }
    }
  }
}
