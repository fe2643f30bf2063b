package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.HolderPaths;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.SearchMark;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one search found of the objects that one site has acquired from one pool object. */
final class SiteSample {
  private static final int EXAMPLES = 15;

  final AcquireTimes held = new AcquireTimes();
  final AcquireTimes registryOnly = new AcquireTimes();
  final AcquireTimes unreached = new AcquireTimes();
  final AcquireTimes all = new AcquireTimes();

  /**
   * Objects without a path, other than those that were abandoned or survived a collection earlier.
   */
  int suspects;

  int unreachedTwiceBefore;

  /** Objects that an earlier search marked as piled up. */
  int stillPiledUp;

  /** The time at which the oldest of the held objects was acquired. */
  float oldestHeld;

  /** The time at which the youngest of all the objects was acquired. */
  float youngest;

  /** The number of the reachable object that the search came to first, or none. */
  int firstReached;

  @Nullable ObjectState unreachedExample;

  /** Numbers of reachable objects: a random few that the game holds, and one in a registry. */
  private final int[] heldExamples = new int[EXAMPLES];

  private int registryExample;

  void reset(float now) {
    held.reset(now);
    registryOnly.reset(now);
    unreached.reset(now);
    all.reset(now);
    suspects = 0;
    unreachedTwiceBefore = 0;
    stillPiledUp = 0;
    oldestHeld = now;
    youngest = 0;
    firstReached = HeapSearch.NONE;
    unreachedExample = null;
  }

  void add(ObjectState state, Reachability reachability, int index) {
    float time = state.releasesAtAcquire();
    all.add(time);
    youngest = Math.max(youngest, time);
    stillPiledUp += state.mark() == SearchMark.PILED_UP ? 1 : 0;
    if (index != HeapSearch.NONE && (firstReached == HeapSearch.NONE || index < firstReached)) {
      firstReached = index;
    }
    switch (reachability) {
      case HELD -> {
        // The ledger lists objects in the order of their hashes, so any few are a random sample.
        heldExamples[held.total() % EXAMPLES] = index;
        oldestHeld = Math.min(oldestHeld, time);
        held.add(time);
      }
      case REGISTRY_ONLY -> {
        registryExample = index;
        registryOnly.add(time);
      }
      case UNREACHED -> {
        boolean settled =
            state.mark() == SearchMark.SURVIVED || state.mark() == SearchMark.ABANDONED;
        suspects += settled ? 0 : 1;
        unreachedTwiceBefore += state.mark() == SearchMark.UNREACHED_TWICE ? 1 : 0;
        unreachedExample = state;
        unreached.add(time);
      }
      case UNKNOWN -> {}
    }
  }

  boolean isMostlyInRegistry() {
    return registryOnly.total() > held.total();
  }

  /** The path by which most of the objects are held; empty if most were not reached. */
  List<String> holderPath(HeapSearch search) {
    if (2 * (held.total() + registryOnly.total()) < all.total()) {
      return List.of();
    } else if (isMostlyInRegistry()) {
      return registryPath(search);
    }
    Map<List<String>, Integer> paths = new LinkedHashMap<>();
    for (int i = 0; i < Math.min(EXAMPLES, held.total()); i++) {
      Votes.add(paths, HolderPaths.to(search, heldExamples[i]));
    }
    List<String> winner = Votes.winner(paths);
    return winner == null ? List.of() : winner;
  }

  /** Only if some object is in a registry. */
  List<String> registryPath(HeapSearch search) {
    return HolderPaths.to(search, registryExample);
  }
}
