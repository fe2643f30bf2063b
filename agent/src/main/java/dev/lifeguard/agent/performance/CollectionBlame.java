package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.performance.AllocationCounter.Allocated;

/**
 * Recognises young collections that the agent brought on by its own allocation. Starting JFR takes
 * some 20 MB, which would otherwise give a game with no garbage a long frame "from a collection".
 */
final class CollectionBlame {
  private final PauseCounters counters;
  private long count;
  private long fullCount;
  private long gamesBytes;
  private long ownBytes;

  CollectionBlame(PauseCounters counters) {
    this.counters = counters;
    count = counters.count();
    fullCount = counters.fullCount();
  }

  /**
   * Takes an interval's allocation. Returns whether it had only young collections, and the agent
   * allocated more than the game since the collection before them.
   */
  boolean isAgents(Allocated allocated) {
    gamesBytes += allocated.games();
    ownBytes += allocated.own();
    long countBefore = count;
    long fullCountBefore = fullCount;
    count = counters.count();
    fullCount = counters.fullCount();
    if (count == countBefore) {
      return false;
    }
    boolean agents = fullCount == fullCountBefore && ownBytes > gamesBytes;
    gamesBytes = 0;
    ownBytes = 0;
    return agents;
  }
}
