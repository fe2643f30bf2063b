package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.judge.PoolCreationSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/**
 * Which of a library's shared pools two threads used during one test. JUnit itself moves from
 * thread to thread between tests, and that is not the game's fault.
 */
final class SharedPoolUsers {
  private final Map<PoolCreationSite, Object> firstUsers = new HashMap<>();
  private final Set<PoolCreationSite> usedByTwo = new HashSet<>();

  /** {@code user} stands for a thread, or for all the threads on which JUnit runs the test. */
  void add(PoolCreationSite pool, Object user) {
    Object first = firstUsers.putIfAbsent(pool, user);
    if (first != null && !first.equals(user)) {
      usedByTwo.add(pool);
    }
  }

  boolean areSeveral(PoolCreationSite pool) {
    return usedByTwo.contains(pool);
  }
}
