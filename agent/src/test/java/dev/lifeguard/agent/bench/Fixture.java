package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The pools of one scenario and the work of each thread on them, for either harness. */
final class Fixture {
  private final Scenario scenario;
  private final Pool<Thing>[] pools;
  private final List<Work> threads = new CopyOnWriteArrayList<>();

  Fixture(Scenario scenario, Watcher watcher) throws Exception {
    this.scenario = scenario;
    // A class that loads after its pool would get the entry field, marker or not.
    Class.forName(Thing.class.getName());
    Class.forName(Thing.Recycled.class.getName());
    pools = PoolMaker.pools(scenario, watcher);
    if (System.getProperty("attach") != null) {
      // The pooled class is loaded by now, so it gets no field.
      pools[0].fill(1);
      VirtualMachine self = VirtualMachine.attach(Long.toString(ProcessHandle.current().pid()));
      self.loadAgent(System.getProperty("attach.jar"), System.getProperty("attach"));
      self.detach();
    }
  }

  Work workForThisThread() {
    Work work = new Work(scenario, pools);
    threads.add(work);
    return work;
  }

  /** Leaves what the agent must have counted in a file. */
  void writeCounts() throws IOException {
    long acquires = threads.stream().mapToLong(work -> work.acquires).sum();
    long releases = threads.stream().mapToLong(work -> work.releases).sum();
    Files.writeString(Path.of(System.getProperty("counts")), acquires + " " + releases);
  }
}
