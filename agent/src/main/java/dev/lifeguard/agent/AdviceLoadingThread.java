package dev.lifeguard.agent;

import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.weave.AdviceApplier;

/** Loads Byte Buddy while the rest of the agent and the game start, and then ends. */
final class AdviceLoadingThread extends Thread {
  AdviceLoadingThread() {
    super(AgentThread.OwnGroup.INSTANCE, null, "Lifeguard start", 0, false);
    setDaemon(true);
    setContextClassLoader(null);
  }

  @Override
  public void run() {
    try {
      AdviceApplier.prepare();
      OwnCost.ownThreadEnds();
    } catch (RuntimeException | LinkageError | VirtualMachineError failure) {
      // The weaver meets it again at each pool, and notes that the pool is not watched.
    }
  }
}
