package dev.lifeguard.agent.judge.leak;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Picks the most frequent of several values. */
final class Votes {
  private Votes() {}

  static <T> void add(Map<T, Integer> votes, T value) {
    votes.put(value, votes.getOrDefault(value, 0) + 1);
  }

  /** Returns null if there are no votes. */
  static <T> @Nullable T winner(Map<T, Integer> votes) {
    Map.Entry<T, Integer> best = null;
    for (Map.Entry<T, Integer> entry : votes.entrySet()) {
      best = best == null || entry.getValue() > best.getValue() ? entry : best;
    }
    return best == null ? null : best.getKey();
  }
}
