package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.Contended;

/** One thread's part in the number of objects in use. Only that thread counts in it. */
@Contended
final class ThreadInUseCount {
  final ThreadState threadState;
  final InUseCounter inUseCounter;

  /**
   * False for the threads of a crowd, which settle with {@link InUseCounter} after each operation.
   */
  final boolean listed;

  long taken;
  long returned;

  /** How many it may have out before the total could be a new peak. */
  long allowance;

  ThreadInUseCount(ThreadState threadState, InUseCounter inUseCounter, boolean listed) {
    this.threadState = threadState;
    this.inUseCounter = inUseCounter;
    this.listed = listed;
  }

  long out() {
    return taken - returned;
  }
}
