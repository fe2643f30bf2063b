package dev.lifeguard.agent.ledger.counters;

import dev.lifeguard.agent.ledger.threads.WatchedThread;
import jdk.internal.vm.annotation.Contended;

/** One thread's part in the number of objects in use. Only that thread counts in it. */
@Contended
public final class ThreadInUseCount {
  final WatchedThread thread;
  public final InUseCounter inUseCounter;

  /** False once many threads use the pool: this count is then merged after each operation. */
  public final boolean listed;

  public long taken;
  public long returned;

  /** How many it may have out before the total could be a new peak. */
  public long allowance;

  ThreadInUseCount(WatchedThread thread, InUseCounter inUseCounter, boolean listed) {
    this.thread = thread;
    this.inUseCounter = inUseCounter;
    this.listed = listed;
  }

  long out() {
    return taken - returned;
  }
}
