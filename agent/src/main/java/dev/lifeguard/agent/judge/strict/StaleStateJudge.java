package dev.lifeguard.agent.judge.strict;

import static dev.lifeguard.agent.judge.FindingKind.STALE_STATE;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import dev.lifeguard.agent.ledger.strict.StrictListener;
import dev.lifeguard.agent.text.Text;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Gives one finding for each field or part that a reset forgets, whichever lines read it. */
final class StaleStateJudge {
  private final Judge judge;
  private final GameFrameFinder frameFinder;

  /** By pool and path, for the repeats. */
  private final Map<ReportedPool, Map<String, Group>> known = new ConcurrentHashMap<>();

  /** By type and field, and by line and field. Guarded by {@code this}. */
  private final Map<String, Group> groups = new HashMap<>();

  /** One finding, with the fields that it covers, each as {@code Bullet.position.x}. */
  private record Group(String findingId, Set<String> fields) {}

  StaleStateJudge(Judge judge, GameFrameFinder frameFinder) {
    this.judge = judge;
    this.frameFinder = frameFinder;
  }

  /** Returns false if the read was a library's own, so that the field is still to be checked. */
  boolean judge(
      ObjectLifecycle lifecycle,
      ProbeSite probe,
      @Nullable ProbeSite call,
      StrictListener.Stale stale) {
    if (!judge.exemptions.isJudged(lifecycle.poolCounters.pool)) {
      return true;
    }
    Site at = null;
    if (call == null && probe.method.library) {
      at = frameFinder.directCaller(probe);
      if (at == null) {
        return false;
      }
    }
    ReportedPool pool = judge.pools.of(lifecycle.poolCounters, null);
    String path = stale.path();
    Map<String, Group> ofPool = known.computeIfAbsent(pool, unused -> new ConcurrentHashMap<>());
    Group group = ofPool.get(path);
    if (group != null) {
      count(group, path);
    } else if (StackHeadroom.allowsReporting()) {
      at = at != null ? at : frameFinder.lineOf(call != null ? call : probe, lifecycle);
      ofPool.put(path, record(pool, lifecycle, at, stale));
    }
    return true;
  }

  private Group record(
      ReportedPool pool, ObjectLifecycle lifecycle, @Nullable Site at, StrictListener.Stale stale) {
    String path = stale.path();
    // The fields of a part are reset together.
    String field = path.contains(".") ? path.substring(0, path.indexOf('.')) : path;
    String byType = pool.type + ' ' + field;
    // The finding of a class that may be no pool waits, and must not make others wait with it.
    String byLine =
        at == null || !lifecycle.poolCounters.pool.confirmed() ? byType : at + " " + field;
    Finding created = null;
    Group group;
    synchronized (this) {
      group = groups.getOrDefault(byType, groups.get(byLine));
      if (group == null) {
        created = StrictJudge.newFinding(STALE_STATE, path, pool, lifecycle, judge.evidence);
        created.at = new Line("read at", at);
        created.otherAt = new Line("last user wrote at", frameFinder.siteOf(stale.writer()));
        StrictMessages.describeStale(created, path, stale.value(), stale.freshValue());
        group = new Group(created.id, new LinkedHashSet<>());
      }
      groups.putIfAbsent(byType, group);
      groups.putIfAbsent(byLine, group);
      Set<String> fields = group.fields();
      if (fields.add(pool.noun() + '.' + path) && created == null) {
        judge.findings.amend(
            group.findingId(),
            finding -> {
              StrictMessages.listStale(finding, fields);
              finding.addVariant(new Finding.Variant(pool, at, Text.plain(path)));
            });
      }
    }
    if (created != null) {
      judge.findings.addObserved(created, !lifecycle.poolCounters.pool.confirmed());
    } else {
      count(group, path);
    }
    return group;
  }

  /** Each user counts once, however many of a part's fields it reads. */
  private void count(Group group, String path) {
    judge.findings.amend(
        group.findingId(), finding -> finding.count += path.equals(finding.field) ? 1 : 0);
  }
}
