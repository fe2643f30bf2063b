package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackCache;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.objects.CountedState;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Follows a sample of objects from their acquire, to learn the stack of one that gets lost and the
 * line on which the others are released. The game's threads write here without a lock, and a lost
 * update only changes the sample.
 */
final class AcquireSamples {
  /** Stacks are taken for each site's first acquires, while the budget for all sites lasts. */
  private static final int FIRST_STACKS = 64;

  private static final int FIRST_STACKS_IN_ALL = 512;

  /**
   * Once a site is known to leak, stacks are taken for this many more, or until enough are lost.
   */
  private static final int STACKS_AFTER_PROOF = 4096;

  private static final int ENOUGH_EXAMPLES = 9;
  private static final int MAX_FOLLOWED = 4096;

  /**
   * How one object was acquired.
   *
   * @param caller the line that called the acquiring method, if that method returns an object or is
   *     a library's
   */
  record Example(int site, String stack, @Nullable Site caller) {}

  private final SiteRegistry sites;
  private final StackReader stack;
  private final StackCache<Example> examples = new StackCache<>(this::walkForExample);
  private final Map<ObjectState, Example> followed = new ConcurrentHashMap<>();
  private final Map<Integer, List<Example>> lostExamples = new HashMap<>();

  /** By acquire site. */
  private final byte[] firstStacksTaken = new byte[SiteRegistry.LIMIT + 1];

  private final short[] stacksWanted = new short[SiteRegistry.LIMIT + 1];

  /** By acquire site: the most frequent release site, by the Boyer-Moore majority vote. */
  private final char[] releaseSites = new char[SiteRegistry.LIMIT + 1];

  private final byte[] releaseVotes = new byte[SiteRegistry.LIMIT + 1];
  private int firstStacksLeft = FIRST_STACKS_IN_ALL;

  AcquireSamples(SiteRegistry sites, StackReader stack) {
    this.sites = sites;
    this.stack = stack;
  }

  /** Returns whether the object is followed, so that its release must be passed on too. */
  boolean acquired(int site, ObjectState state, boolean droppedByDesign) {
    boolean first = firstStacksLeft > 0 && firstStacksTaken[site] < FIRST_STACKS;
    if ((!first && stacksWanted[site] <= 0) || droppedByDesign || followed.size() >= MAX_FOLLOWED) {
      return false;
    }
    Site line = sites.get(site);
    boolean wanted = line != null && (!line.library() || state instanceof CountedState);
    Example example = wanted ? examples.get(site) : null;
    if (example == null) {
      return false;
    }
    if (first) {
      firstStacksLeft--;
      firstStacksTaken[site]++;
    } else {
      stacksWanted[site]--;
    }
    followed.put(state, example);
    return true;
  }

  /** Whether the ledger should pass on the site's next acquire too. */
  boolean wantsMore(int site) {
    return stacksWanted[site] > 0 && followed.size() < MAX_FOLLOWED;
  }

  void released(int site, ObjectState state) {
    if (!followed.isEmpty()) {
      followed.remove(state);
    }
    int acquireSite = state.acquireSite();
    if (releaseSites[acquireSite] == site || releaseVotes[acquireSite] <= 0) {
      releaseSites[acquireSite] = (char) site;
      releaseVotes[acquireSite] = (byte) Math.min(Byte.MAX_VALUE, releaseVotes[acquireSite] + 1);
    } else {
      releaseVotes[acquireSite]--;
    }
  }

  /** Asks for more stacks at a site that leaks. Returns whether this is the first request. */
  boolean followMore(int site) {
    boolean first = lostExamples.putIfAbsent(site, new ArrayList<>()) == null;
    if (first) {
      stacksWanted[site] = STACKS_AFTER_PROOF;
    }
    return first;
  }

  /** Keeps the examples of lost objects, and forgets those that went with their pool. */
  void collectExamples(Predicate<ObjectState> isLost, Predicate<ObjectState> isGone) {
    for (Iterator<Map.Entry<ObjectState, Example>> all = followed.entrySet().iterator();
        all.hasNext(); ) {
      Map.Entry<ObjectState, Example> entry = all.next();
      List<Example> lost = lostExamples.get(entry.getValue().site());
      if (entry.getKey().acquireSite() != entry.getValue().site()) {
        all.remove(); // Another line has taken it over.
      } else if (lost != null && isLost.test(entry.getKey())) {
        if (lost.size() < ENOUGH_EXAMPLES) {
          lost.add(entry.getValue());
        } else {
          stacksWanted[entry.getValue().site()] = 0;
        }
        all.remove();
      } else if (isGone.test(entry.getKey())) {
        all.remove();
      }
    }
  }

  /** The most frequent way in which the site's lost objects were acquired, or null. */
  @Nullable Example lostExample(int site) {
    Map<String, Integer> votes = new LinkedHashMap<>();
    Map<String, Example> byStack = new HashMap<>();
    for (Example example : lostExamples.getOrDefault(site, List.of())) {
      Votes.add(votes, example.stack());
      byStack.put(example.stack(), example);
    }
    return byStack.get(Votes.winner(votes));
  }

  @Nullable Site site(int id) {
    return sites.get(id);
  }

  /** Where most of the sampled objects from this site were released, or null. */
  @Nullable Site releaseSiteOf(int site) {
    return sites.get(releaseSites[site]);
  }

  /** Where one of the disposables from this line was disposed, or null. */
  @Nullable Site disposalSiteOf(AcquireLine line) {
    return sites.get(line.pool.disposables.disposalSiteOf(line.siteId));
  }

  private @Nullable Example walkForExample(int site) {
    Site line = sites.get(site);
    return line != null && StackHeadroom.allowsReporting()
        ? new Example(site, stack.text(), callerOfWrapper(line))
        : null;
  }

  private @Nullable Site callerOfWrapper(Site line) {
    StackFrame caller =
        StackReader.<@Nullable StackFrame>walk(
            frames -> {
              boolean belowWrapper = line.library();
              while (frames.hasNext()) {
                StackFrame frame = frames.next();
                if (belowWrapper && stack.isGame(frame)) {
                  return frame;
                } else if (!belowWrapper
                    && frame.getClassName().equals(line.className())
                    && frame.getMethodName().equals(line.method())) {
                  if (!frame.getDescriptor().contains(")L")) {
                    return null;
                  }
                  belowWrapper = true;
                }
              }
              return null;
            });
    return sites.get(stack.siteOf(caller));
  }
}
