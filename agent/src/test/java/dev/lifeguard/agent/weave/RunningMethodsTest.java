package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;

class RunningMethodsTest {
  private static final class Loop implements Runnable {
    final Semaphore started = new Semaphore(0);
    final Semaphore mayEnd = new Semaphore(0);

    @Override
    public void run() {
      started.release();
      mayEnd.acquireUninterruptibly();
    }
  }

  @Test
  void aClassIsRunningOnlyWhileOneOfItsMethodsIsOnAStack() throws InterruptedException {
    List<Class<?>> classes = List.of(Loop.class, Fixtures.class);
    Loop loop = new Loop();
    Thread thread = new Thread(loop);
    thread.start();
    loop.started.acquire();
    Map<String, Set<String>> during = RunningMethods.in(classes);
    loop.mayEnd.release();
    thread.join();

    assertThat(during).isEqualTo(Map.of(Loop.class.getName(), Set.of("run")));
    assertThat(RunningMethods.in(classes)).isEmpty();
  }
}
