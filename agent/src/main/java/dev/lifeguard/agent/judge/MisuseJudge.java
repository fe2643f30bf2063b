package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.ledger.counters.Misuse;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.text.Text;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Writes the finding for each misuse that the ledger detects, such as a double release. */
final class MisuseJudge {
  private final ReportedPools pools;
  private final Findings findings;
  private final EvidenceCollector evidence;

  /** The finding that explains why each of these objects lies in its pool twice. */
  private final Map<ObjectState, String> doubled = Collections.synchronizedMap(new WeakHashMap<>());

  /** Objects that a wrong pool has taken, and that their own pool still believes to be in use. */
  private final Set<ObjectState> inWrongPool =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  MisuseJudge(ReportedPools pools, Findings findings, EvidenceCollector evidence) {
    this.pools = pools;
    this.findings = findings;
    this.evidence = evidence;
  }

  void misused(
      Misuse misuse,
      PoolCounters poolCounters,
      ObjectState state,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable PoolCounters from) {
    if (inWrongPool.contains(state)
        && evidence
            .callInProgress(pools.of(poolCounters, null).creationSite.registered)
            .releasesAll()) {
      inWrongPool.remove(state);
      return; // The line is right, and the earlier release has its finding.
    } else if (misuse == Misuse.WRONG_POOL) {
      inWrongPool.add(state);
    }
    ReportedPool pool = pools.of(from == null ? poolCounters : from, null);
    Site acquired = evidence.sites.get(acquiredAt);
    Site released = evidence.sites.get(releasedAt);
    Site at = misuse == Misuse.RECLAIMED ? acquired : evidence.faultyCall(poolCounters.pool, site);
    FindingKind kind = kind(misuse);
    // The cause of a double acquire lies in the pool, and every line that calls it can show it.
    boolean ofPool = misuse == Misuse.DOUBLE_ACQUIRE;
    String findingId =
        Finding.idOf(kind, pool, ofPool ? pool.creationSite.key() : Finding.keyOf(at));

    if (misuse == Misuse.DOUBLE_RELEASE) {
      doubled.put(state, findingId);
    }
    Finding known = findings.repeat(findingId, kind.severity);
    if (known != null) {
      if (ofPool) {
        known.addVariant(new Finding.Variant(pool, at, null));
      }
      return;
    }
    Finding finding = new Finding(kind, findingId, pool);

    finding.acquiredAt = new Line("acquired at", acquired);
    finding.acquireStack = evidence.acquireStack(acquiredAt);
    evidence.addCall(finding);
    switch (misuse) {
      case DOUBLE_RELEASE -> doubleRelease(finding, poolCounters, at, released, false);
      case REFUSED_DOUBLE_RELEASE -> doubleRelease(finding, poolCounters, at, released, true);
      case DOUBLE_ACQUIRE -> doubleAcquire(finding, at, acquired);
      case WRONG_POOL -> wrongPool(finding, at, pools.of(poolCounters, null), false);
      case REFUSED_WRONG_POOL -> wrongPool(finding, at, pools.of(poolCounters, null), true);
      case WRONG_KEY -> wrongKey(finding, at);
      case IGNORED_RELEASE -> ignoredRelease(finding, at);
      case RECLAIMED -> reclaimed(finding, at);
    }
    findings.addObserved(finding, !poolCounters.pool.confirmed());
  }

  void sharedAfterDoubleRelease(ObjectState state, int second) {
    String findingId = doubled.get(state);
    if (findingId != null) {
      findings.amend(
          findingId,
          finding -> {
            if (finding.otherAt == null) {
              finding.otherAt = new Line("second owner at", evidence.sites.get(second));
              finding.effect =
                  "The pool held it twice, and did hand one "
                      + finding.pool.noun()
                      + " to two owners.";
            }
          });
    }
  }

  /** The pool has run dry. Objects whose acquiring method has returned were forgotten. */
  void exhausted(PoolCounters poolCounters, int site, int acquiredAt, int held) {
    Site acquired = evidence.sites.get(acquiredAt);
    if (acquired == null || held <= StackReader.callsOf(acquired)) {
      return;
    }
    ReportedPool pool = pools.of(poolCounters, null);
    Finding finding =
        new Finding(FindingKind.LEAK, Finding.idOf(FindingKind.LEAK, pool, acquired.key()), pool);
    finding.count = held;
    finding.summary =
        pool.name()
            + " ran out, with "
            + Text.count(held, pool.noun() + " object")
            + " never released";
    finding.effect = "The next acquire fails, far from the line that forgot.";
    finding.remedy = "Release it on every path out of this method, best in a finally block.";
    finding.at = new Line("acquired at", acquired);
    finding.otherAt = new Line("ran out at", evidence.faultyCall(poolCounters.pool, site));
    finding.acquireStack = evidence.acquireStack(acquiredAt);
    evidence.addCall(finding);
    findings.addObserved(finding, false);
    findings.amend(finding.id, known -> known.count = held);
  }

  private static FindingKind kind(Misuse misuse) {
    return switch (misuse) {
      case DOUBLE_RELEASE, REFUSED_DOUBLE_RELEASE -> FindingKind.DOUBLE_RELEASE;
      case DOUBLE_ACQUIRE -> FindingKind.DOUBLE_ACQUIRE;
      case WRONG_POOL, REFUSED_WRONG_POOL, WRONG_KEY, IGNORED_RELEASE -> FindingKind.WRONG_POOL;
      case RECLAIMED -> FindingKind.LEAK;
    };
  }

  private static void doubleRelease(
      Finding finding,
      PoolCounters poolCounters,
      @Nullable Site at,
      @Nullable Site first,
      boolean refused) {
    String noun = finding.pool.noun();
    // The ledger counts the objects that a pool drops, but does not know which ones they were.
    boolean mayBeDropped = poolCounters.hasDroppedObjects();
    finding.summary =
        Text.one(noun)
            + (mayBeDropped ? " was released twice to " : " was released while already idle in ")
            + finding.pool.name();
    finding.effect =
        refused
            ? "This pool refuses a second release. But if it had handed the "
                + noun
                + " out in between, this release would have taken it from its new owner."
            : (mayBeDropped ? "Unless it has dropped this one or is full" : "Unless it is full")
                + ", the pool now holds it twice and will hand one "
                + noun
                + " to two owners.";
    finding.remedy =
        "Release it in one place only, and drop every other reference to it when you do.";
    finding.at = new Line("released again at", at);
    finding.releasedAt = new Line("first released at", first);
  }

  private static void doubleAcquire(Finding finding, @Nullable Site at, @Nullable Site first) {
    finding.summary =
        finding.pool.name() + " handed out " + Text.one(finding.pool.noun()) + " that was in use";
    finding.effect = "Two owners now share one object and overwrite each other's state.";
    finding.remedy =
        "Make the pool take an object off its idle list as it hands it out, and never create the"
            + " same object twice."
            + (finding.pool.creationSite.registered.isFromPoolsFile()
                ? " If the pool has another way of taking objects back, add it to the pools file."
                : "");
    finding.at = new Line("acquired again at", at);
    finding.acquiredAt = new Line("first acquired at", first);
  }

  private static void wrongPool(
      Finding finding, @Nullable Site at, ReportedPool receiver, boolean refused) {
    finding.summary =
        Text.one(finding.pool.noun())
            + " from "
            + finding.pool.name()
            + " was released to "
            + (receiver == finding.pool ? "another pool made on the same line" : receiver.name());
    finding.effect =
        refused
            ? "That pool refuses it, so it stays in use and its own pool must create another."
            : "Its own pool must create another, while the other pool fills up with objects that it did not create.";
    finding.remedy = "Release it to the pool that it was acquired from.";
    finding.at = new Line("released at", at);
  }

  private static void wrongKey(Finding finding, @Nullable Site at) {
    finding.summary =
        Text.one(finding.pool.noun())
            + " was released to "
            + finding.pool.name()
            + " under the wrong key";
    finding.effect =
        "The pool refuses it, so it stays in use and its own key may run out of objects.";
    finding.remedy = "Release it under the key that it was acquired with.";
    finding.at = new Line("released at", at);
  }

  private static void ignoredRelease(Finding finding, @Nullable Site at) {
    finding.summary =
        Text.one(finding.pool.noun())
            + " from "
            + finding.pool.name()
            + " was released to a facade that has no pool for it";
    finding.effect =
        "The facade silently ignores it, so it is never reset and its own pool must create another.";
    finding.remedy = "Release it to the pool that it was acquired from.";
    finding.at = new Line("released at", at);
  }

  private static void reclaimed(Finding finding, @Nullable Site at) {
    finding.summary =
        finding.pool.name()
            + " gave up waiting for "
            + Text.one(finding.pool.noun())
            + " and took it back";
    finding.effect = "The pool destroys it, even if its owner is still using it.";
    finding.remedy = "Release it on every path, best in a finally block.";
    finding.at = new Line("acquired at", at);
    finding.acquiredAt = null;
  }
}
