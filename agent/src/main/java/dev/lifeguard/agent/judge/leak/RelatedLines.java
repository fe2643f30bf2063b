package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.HolderPaths;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Learns from a search which lines acquire the parts of one thing, such as a body and its fixtures
 * or the components of an entity, so that their loss can be reported as one finding.
 */
final class RelatedLines {
  private final Histories histories;
  private final HeapSearch search;

  RelatedLines(Histories histories, HeapSearch search) {
    this.histories = histories;
    this.search = search;
  }

  /** Looks at one reachable and one unreachable object of each site. It extends the search. */
  void learn() {
    Map<Integer, AcquireLine> byEntity = new HashMap<>();
    Map<Integer, SiteHistory> withUnreached = new TreeMap<>();
    for (SiteHistory site : histories.sites) {
      if (site.sample.firstReached != HeapSearch.NONE) {
        learnFromHolders(site.line, site.sample.firstReached, byEntity);
      }
      if (site.sample.unreachedExample != null && site.pool.usedSinceLastSearch) {
        withUnreached.put(site.line.siteId, site);
      }
    }
    // Sites are numbered in the order of the code, where a whole comes before its parts.
    for (SiteHistory site : withUnreached.values()) {
      learnFromUnreached(site);
    }
  }

  /** The leaking line whose finding also explains this line's losses, or null. */
  static @Nullable AcquireLine causeOf(AcquireLine line) {
    List<AcquireLine> causes = new ArrayList<>();
    for (AcquireLine owner : line.owners) {
      // A part may refer back to its whole.
      boolean mutual = owner.owners.contains(line) && owner.siteId > line.siteId;
      if (owner.leaks() && !owner.pool.isDisposable() && !mutual && isExplainedBy(line, owner)) {
        causes.add(owner);
      }
    }
    for (AcquireLine sibling : line.siblings) {
      if (sibling.leaks()
          && !sibling.pool.isDisposable()
          && sibling.siteId < line.siteId
          && isExplainedBy(line, sibling)) {
        causes.add(sibling);
      }
    }
    AcquireLine first = null;
    for (AcquireLine cause : causes) {
      first = first == null || cause.siteId < first.siteId ? cause : first;
    }
    return first;
  }

  /** A part that is lost far more often than its whole has a leak of its own. */
  private static boolean isExplainedBy(AcquireLine part, AcquireLine whole) {
    long parts = part.lost + part.piledUp;
    long wholes = whole.lost + whole.piledUp;
    double partsPerWhole = Math.max(1, (double) part.acquires() / Math.max(1, whole.acquires()));
    return parts <= 1.25 * wholes * partsPerWhole;
  }

  private void learnFromHolders(AcquireLine line, int index, Map<Integer, AcquireLine> byEntity) {
    for (int above = search.parentOf(index);
        above != HeapSearch.NONE;
        above = search.parentOf(above)) {
      addOwner(line, lineOf(search.get(above)));
    }
    int holder = HolderPaths.holderOf(search, index);
    // A holder that is one of many in a collection is an entity, and not the game or a level.
    int container = holder == HeapSearch.NONE ? holder : search.parentOf(holder);
    if (container != HeapSearch.NONE && search.isCollection(search.get(container))) {
      AcquireLine other = byEntity.get(holder);
      if (other != null && other != line && inOneMethod(line.site, other.site)) {
        line.siblings.add(other);
        other.siblings.add(line);
        for (AcquireLine sibling : other.siblings) {
          line.siblings.add(sibling);
          sibling.siblings.add(line);
        }
      }
      byEntity.put(holder, line);
    }
  }

  private void learnFromUnreached(SiteHistory site) {
    ObjectState example = site.sample.unreachedExample;
    Object object = example == null ? null : example.get();
    if (example != null && object != null && search.indexOf(object) == HeapSearch.NONE) {
      int first = search.size();
      search.runFromFieldsOf(object);
      for (int index = first; index < search.size(); index++) {
        AcquireLine part = lineOf(search.get(index));
        if (part != null) {
          addOwner(part, site.line);
        }
      }
    }
  }

  private static void addOwner(AcquireLine part, @Nullable AcquireLine owner) {
    // A buffer refers to others only because they share an allocator's memory.
    if (owner != null && owner != part && !owner.pool.isReferenceCounted()) {
      part.owners.add(owner);
    }
  }

  private @Nullable AcquireLine lineOf(Object object) {
    ObjectState state = Ledger.stateOf(object);
    SiteHistory site = state == null ? null : histories.of(state);
    return site == null ? null : site.line;
  }

  private static boolean inOneMethod(@Nullable Site one, @Nullable Site other) {
    return one != null
        && other != null
        && one.className().equals(other.className())
        && one.method().equals(other.method());
  }
}
