package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.heap.GlobalRoots;
import dev.lifeguard.agent.heap.Root;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.ledger.objects.SearchMark;
import dev.lifeguard.agent.performance.FrameCount;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One check for leaks, step by step: mark the objects in use, search the heap, update each site's
 * history, and have a collection confirm the loss of any that the game seems to have abandoned.
 */
final class LeakCheck {
  /**
   * What a check leaves for the next one to do.
   *
   * @param work its cost, in objects visited
   * @param wantsLocals whether the game's threads should take new snapshots of their stacks
   * @param hasSuspects whether another check should follow soon
   */
  record Result(long work, boolean gaveUp, boolean wantsLocals, boolean hasSuspects) {}

  private final Histories histories;
  private final StagedSearch search;
  private final RelatedLines relatedLines;
  private final ConfirmingCollection collection;
  private final AcquireSamples samples;
  private final LongSupplier gameProgress;
  private final FrameCount frames;
  private final Function<ObjectState, @Nullable Site> lastUse;

  /** An object has been found that only the JDK holds, so every search needs the JDK's classes. */
  private boolean jdkHoldsObjects;

  private long work;
  private boolean wantsLocals;
  private boolean hasSuspects;

  LeakCheck(
      Histories histories,
      StagedSearch search,
      ConfirmingCollection collection,
      AcquireSamples samples,
      Function<ObjectState, @Nullable Site> lastUse,
      LongSupplier gameProgress,
      FrameCount frames) {
    this.frames = frames;
    this.gameProgress = gameProgress;
    this.histories = histories;
    this.search = search;
    this.collection = collection;
    this.samples = samples;
    this.lastUse = lastUse;
    relatedLines = new RelatedLines(histories, search.heap);
  }

  /** {@code locals} is emptied before any collection, since it refers to the game's objects. */
  Result run(SearchTrigger trigger, List<Root> locals, int limit) {
    work = 0;
    wantsLocals = false;
    hasSuspects = false;
    markCandidates(trigger);
    try {
      sample(locals, jdkHoldsObjects, limit);
      if (!jdkHoldsObjects && !search.gaveUp() && needsJdkClasses(trigger)) {
        sample(locals, true, StagedSearch.limit());
      }
      updateHistories(trigger);
    } finally {
      locals.clear();
      search.heap.finish();
    }
    confirmAbandoned(trigger);
    for (SiteHistory site : histories.sites) {
      updateLine(site, trigger);
    }
    samples.collectExamples(
        this::isLost, state -> state.refersTo(null) && histories.of(state) == null);
    long progress = gameProgress.getAsLong();
    histories.pools.forEach(pool -> pool.endSearch(progress));
    histories.dropCollectedPools();
    return new Result(work, search.gaveUp(), wantsLocals || hasSuspects, hasSuspects);
  }

  /** An acquire clears the mark, so objects that are acquired during the search are left out. */
  private void markCandidates(SearchTrigger trigger) {
    Ledger.forEachObject(
        state -> {
          work++;
          if (state.inUse()) {
            state.changeMark(SearchMark.NONE, SearchMark.CANDIDATE);
          }
        });
    histories.addNew();
    long now = System.nanoTime();
    long progress = gameProgress.getAsLong();
    for (PoolHistory pool : histories.pools) {
      pool.beginSearch(now, progress, frames.frames());
    }
    for (SiteHistory site : histories.sites) {
      site.beginSearch(trigger);
    }
  }

  private void sample(List<Root> locals, boolean withJdkClasses, int limit) {
    search.run(locals, withJdkClasses, limit);
    work += search.heap.work();
    for (SiteHistory site : histories.sites) {
      site.sample.reset(site.pool.releases());
      site.pool.reachable =
          site.pool.isResource() || search.isUsable(search.indexOf(site.pool.counters.pool));
    }
    Ledger.forEachObject(
        state -> {
          SiteHistory site = state.mark() == SearchMark.NONE ? null : histories.of(state);
          if (site != null) {
            int index = search.indexOf(state);
            site.sample.add(state, search.reachabilityOf(index), index);
            wantsLocals |=
                search.dependsOnLocals(index)
                    || (site.line.pool.isDisposable()
                        && search.reachabilityOf(index) != Reachability.HELD);
            jdkHoldsObjects |= search.dependsOnJdk(index) && !site.line.droppedByDesign;
          }
        });
  }

  /** The JDK's classes are searched only when their absence could lead to a new finding. */
  private boolean needsJdkClasses(SearchTrigger trigger) {
    for (SiteHistory site : histories.sites) {
      if (site.pile.starts(trigger) || site.mayProveLeak(trigger)) {
        return true;
      }
    }
    return search.retention.hasNewCandidate() && !trigger.atExit();
  }

  private void updateHistories(SearchTrigger trigger) {
    for (SiteHistory site : histories.sites) {
      site.beginMarking(trigger);
    }
    Ledger.forEachObject(state -> mark(state, trigger));
    for (SiteHistory site : histories.sites) {
      site.endMarking(trigger, search);
    }
    GrowthJudge.update(histories, search, trigger);
    if (!search.gaveUp()) {
      search.retention.confirm(trigger);
      hasSuspects |= search.retention.hasNewCandidate();
    }
    relatedLines.learn();
  }

  private void mark(ObjectState state, SearchTrigger trigger) {
    SearchMark old = state.mark();
    SiteHistory site = old == SearchMark.NONE ? null : histories.of(state);
    if (site == null) {
      return;
    }
    SearchMark next = site.mark(state, search.reachabilityOf(search.indexOf(state)), trigger);
    if (next != old && state.changeMark(old, next)) {
      boolean suspect = next == SearchMark.UNREACHED || next == SearchMark.UNREACHED_TWICE;
      hasSuspects |=
          suspect
              && site.poolIsStillInPlay()
              && !site.line.leakProven
              && !site.line.droppedByDesign;
      if (next == SearchMark.ABANDONED || next == SearchMark.PILED_UP) {
        site.counters.noteLost(state);
        voteForLastUse(site, state);
      }
    }
  }

  private void confirmAbandoned(SearchTrigger trigger) {
    boolean wanted = false;
    for (SiteHistory site : histories.sites) {
      boolean backingOff =
          collection.isBackingOff(System.nanoTime())
              && !(trigger.onGameThread() && site.hasOutgrownItsSurvivors());
      wanted |=
          site.awaitsConfirmation()
              && !(site.line.hasUnseenHolder && (trigger.atExit() || backingOff));
    }
    if (wanted && collection.run()) {
      readConfirmingCollection(trigger);
    } else if (wanted && trigger.onGameThread() && GlobalRoots.gameThreads().size() <= 1) {
      // No collection can be had, but the game's only thread was stopped during the search.
      for (SiteHistory site : histories.sites) {
        site.line.leakProven |= site.abandoned > 0 && site.pool.isInPlayAt(trigger);
      }
    }
  }

  private void readConfirmingCollection(SearchTrigger trigger) {
    Ledger.forEachObject(
        state -> {
          SiteHistory site = state.mark() == SearchMark.ABANDONED ? histories.of(state) : null;
          if (site != null
              && !site.line.leakProven
              && state.changeMark(SearchMark.ABANDONED, SearchMark.SURVIVED)) {
            site.abandoned--;
            site.survivedCollection = true;
          }
        });
    boolean inVain = false;
    for (SiteHistory site : histories.sites) {
      // With an unseen holder, objects may have been dropped long after they lost their path.
      site.readCollected(trigger, !site.line.hasUnseenHolder);
      inVain |= site.survivedCollection;
      site.line.hasUnseenHolder |= site.survivedCollection;
      site.survivors = site.survivedCollection ? site.sample.unreached.total() : site.survivors;
      site.survivedCollection = false;
    }
    if (inVain) {
      collection.provedNothing(System.nanoTime());
    }
  }

  private void updateLine(SiteHistory site, SearchTrigger trigger) {
    site.updateLine(trigger, !collection.isAvailable());
    if (site.line.leaks()) {
      for (ObjectState state : site.takeCollectedExamples()) {
        voteForLastUse(site, state);
      }
      if (samples.followMore(site.line.siteId)) {
        site.pool.counters.reportNextAcquires();
      }
    }
  }

  private void voteForLastUse(SiteHistory site, ObjectState state) {
    Site used = site.line.droppedByDesign ? null : lastUse.apply(state);
    if (used != null) {
      Votes.add(site.line.lastUses, used);
    }
  }

  private boolean isLost(ObjectState state) {
    SiteHistory site = histories.of(state);
    SearchMark mark = state.mark();
    return site != null
        && site.line.leaks()
        && (mark == SearchMark.ABANDONED
            || mark == SearchMark.PILED_UP
            || (state.refersTo(null) && !site.hasPending()));
  }
}
