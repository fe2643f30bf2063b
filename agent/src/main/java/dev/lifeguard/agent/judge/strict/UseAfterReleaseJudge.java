package dev.lifeguard.agent.judge.strict;

import static dev.lifeguard.agent.judge.FindingKind.USE_AFTER_RELEASE;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Groups the uses of idle objects by cause into findings. A use that repeats costs only a count.
 */
final class UseAfterReleaseJudge {
  private final Judge judge;
  private final GameFrameFinder frameFinder;
  private final ClassFacts classes;

  /** By each of {@link IdleUse#groupKeys}, and by holder. Guarded by {@code this}. */
  private final Map<String, IdleUseGroup> groups = new HashMap<>();

  private final Map<LineKey, UseLine> lines = new ConcurrentHashMap<>();

  private final Map<ProbeSite, CachedLine> cache = new ConcurrentHashMap<>();

  private record LineKey(@Nullable Site site, ReportedPool pool) {}

  /** One line's uses of one pool's objects. Its {@code first} probe counts the occurrences. */
  private record UseLine(
      @Nullable Site site, IdleUseGroup group, ProbeSite first, Set<ProbeSite> seen) {}

  /** The line that a probe last led to for one pool, in a linked list of its pools. */
  private static final class CachedLine {
    final ReportedPool pool;
    final @Nullable CachedLine next;
    volatile UseLine line;

    CachedLine(ReportedPool pool, UseLine line, @Nullable CachedLine next) {
      this.pool = pool;
      this.line = line;
      this.next = next;
    }
  }

  UseAfterReleaseJudge(Judge judge, GameFrameFinder frameFinder, ClassFacts classes) {
    this.judge = judge;
    this.frameFinder = frameFinder;
    this.classes = classes;
  }

  /** {@code cause} is the call that led to the access, or else the same as {@code probe}. */
  void judge(
      ObjectLifecycle lifecycle,
      ProbeSite probe,
      ProbeSite cause,
      @Nullable String path,
      IdleUse.Circumstance circumstance) {
    WatchedPool watched = lifecycle.poolCounters.pool;
    if (!judge.exemptions.isJudged(watched) || watched.refersTo(null)) {
      return;
    }
    ReportedPool pool = judge.pools.of(lifecycle.poolCounters, null);
    CachedLine cached = cache.get(cause);
    while (cached != null && cached.pool != pool) {
      cached = cached.next;
    }
    UseLine line = cached == null ? null : cached.line;
    boolean known =
        line != null
            && line.seen().contains(probe)
            && (circumstance == IdleUse.Circumstance.HARMLESS || !line.group().harmless);
    if (line != null && known && !frameFinder.shouldWalkAgain(cause)) {
      count(line, probe);
      return;
    }
    if ((probe.use == ProbeSite.Use.READ && classes.isIdleFlag(watched.type, probe.name))
        || !StackHeadroom.allowsReporting()) {
      return;
    }
    Site at = frameFinder.lineOf(cause, lifecycle);
    line = record(new IdleUse(at, cause, probe, path, circumstance), pool, lifecycle);
    if (cached != null) {
      cached.line = line;
    } else {
      cache.put(cause, new CachedLine(pool, line, cache.get(cause)));
    }
  }

  private UseLine record(IdleUse use, ReportedPool pool, ObjectLifecycle lifecycle) {
    LineKey key = new LineKey(use.at(), pool);
    Finding created = null;
    UseLine line;
    synchronized (this) {
      line = lines.get(key);
      if (line == null || !line.seen().contains(use.probe()) || line.group().harmless) {
        List<String> keys =
            use.groupKeys(pool.type, lifecycle.releasedAt, lifecycle.poolCounters.pool.confirmed());
        String holderKey = use.holderKey(pool.type, lifecycle.releasedAt);
        IdleUseGroup group = line != null ? line.group() : find(keys, holderKey);
        if (group == null) {
          created =
              StrictJudge.newFinding(
                  USE_AFTER_RELEASE, keys.get(0), pool, lifecycle, judge.evidence);
          group = new IdleUseGroup(created.id, use);
        }
        line =
            line != null
                ? line
                : new UseLine(use.at(), group, use.probe(), ConcurrentHashMap.newKeySet());
        lines.put(key, line);
        line.seen().add(use.probe());
        for (String groupKey : keys) {
          groups.putIfAbsent(groupKey, group);
        }
        if (holderKey != null && !group.hasHolder) {
          groups.putIfAbsent(holderKey, group);
          group.hasHolder = true;
        }
        group.add(use, pool.noun());
        IdleUseGroup changed = group;
        if (created != null) {
          update(created, group, use, pool);
        } else {
          judge.findings.amend(group.findingId, finding -> update(finding, changed, use, pool));
        }
      }
    }
    // This prints, so it must not hold the lock: the game may use an object under the stream's.
    if (created != null) {
      judge.findings.addObserved(created, !lifecycle.poolCounters.pool.confirmed());
    } else {
      count(line, use.probe());
    }
    return line;
  }

  private @Nullable IdleUseGroup find(List<String> keys, @Nullable String holderKey) {
    for (String key : keys) {
      IdleUseGroup group = groups.get(key);
      if (group != null) {
        return group;
      }
    }
    return holderKey == null ? null : groups.get(holderKey);
  }

  private void count(UseLine line, ProbeSite probe) {
    probe.counted |= line.first() == probe;
    // A probe below a call of the game's says which field that call touched, so is needed each
    // time.
    probe.listed |= !line.group().harmless && line.group().first.metByLibrary();
    if (line.first() == probe && Objects.equals(line.site(), line.group().first.at())) {
      judge.findings.amend(line.group().findingId, finding -> finding.count++);
    }
  }

  private void update(Finding finding, IdleUseGroup group, IdleUse use, ReportedPool pool) {
    StrictMessages.describeUses(finding, group);
    ProbeSite probe = use.probe();
    if (finding.otherAt == null
        && use.cause() != probe
        && !probe.method.library
        && !probe.method.accessor
        && Objects.equals(use.at(), group.first.at())) {
      finding.otherAt = new Line("which touched it at", frameFinder.siteOf(probe));
    }
    finding.addVariant(new Finding.Variant(pool, use.at(), null));
    // Version 0.1.0 gave a finding to each line, also inside getters and what are now libraries.
    for (ProbeSite site : List.of(probe, use.cause())) {
      String method = site.method.className + '.' + Site.withoutLambdaNumber(site.method.name);
      for (String callee : List.of(site.name, "")) {
        if (site.method.library || site.method.accessor || use.metByLibrary()) {
          finding.addLegacyKey(pool, method + '>' + callee + "#0");
        }
      }
    }
  }
}
