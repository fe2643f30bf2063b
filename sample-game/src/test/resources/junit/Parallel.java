package com.example.checked;

import dev.lifeguard.junit.LifeguardExtension;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** Six tests that are all running at the same moment. */
@ExtendWith(LifeguardExtension.class)
@Execution(ExecutionMode.CONCURRENT)
class Parallel {
  static final CyclicBarrier ALL = new CyclicBarrier(6);
  static final ExecutorService WORKER = Executors.newSingleThreadExecutor();

  @AfterAll
  static void stop() {
    WORKER.shutdown();
  }

  @Test
  void healthy() throws Exception {
    Gun gun = new Gun();
    together(() -> withLock(() -> gun.fire(7)));
    withLock(gun::hitAll);
  }

  @Test
  void losesThree() throws Exception {
    together(() -> withLock(() -> new Gun().fire(3)));
  }

  @Test
  void releasesTwice() throws Exception {
    together(() -> Gun.withOwnPool().hitTwice());
  }

  @Test
  void losesTwoOnItsOwnThread() throws Exception {
    together(
        () -> {
          Thread thread = new Thread(() -> Gun.withOwnPool().fire(2));
          thread.start();
          thread.join();
        });
  }

  @Test
  void healthyOnTheSharedWorker() throws Exception {
    Gun gun = Gun.withOwnPool();
    together(() -> WORKER.submit(() -> gun.fire(5)).get());
    WORKER.submit(gun::hitAll).get();
  }

  @Test
  void losesFourOnTheSharedWorker() throws Exception {
    together(() -> WORKER.submit(() -> Gun.withOwnPool().fire(4)).get());
  }

  interface Step {
    void run() throws Exception;
  }

  private static void together(Step step) throws Exception {
    ALL.await();
    step.run();
    ALL.await();
  }

  private static synchronized void withLock(Runnable action) {
    action.run();
  }
}
