package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackCache;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.calls.CallCounter;
import dev.lifeguard.agent.ledger.counters.PoolType;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import dev.lifeguard.agent.text.Text;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the findings for a disposable that is disposed twice or used afterwards. An owner passes
 * such a fault on to each of its parts, so only the first part that shows it is reported.
 */
final class DisposableJudge {
  private record FirstReport(ReportedPool pool, String findingId) {}

  private final Findings findings;
  private final EvidenceCollector evidence;
  private final RateLimiter walks;

  /** By the id of the type. One line of the game's that makes a font makes thousands of pixmaps. */
  private final StackCache<Integer> sites = new StackCache<>(this::walkToSite);

  /** By the site of the second disposal. */
  private final Map<Integer, FirstReport> disposedTwice = new ConcurrentHashMap<>();

  /** By the site of the disposal, since every later use has that one cause. */
  private final Map<Integer, FirstReport> usedAfterwards = new ConcurrentHashMap<>();

  /** The type and site of each call that reached its disposable through other code. */
  private final Set<Integer> indirectCalls = ConcurrentHashMap.newKeySet();

  DisposableJudge(Findings findings, EvidenceCollector evidence, RateLimiter walks) {
    this.findings = findings;
    this.evidence = evidence;
    this.walks = walks;
  }

  /** The game's line, from the stack. */
  int findSite(PoolType type) {
    Integer site = sites.get(type.id);
    return site == null ? SiteRegistry.UNKNOWN : site;
  }

  private @Nullable Integer walkToSite(int type) {
    if (!walks.tryAcquire() || !StackHeadroom.allowsReporting()) {
      return null;
    }
    int site = evidence.disposableSite(type);
    indirectCalls.add(CallCounter.key(type, site));
    return site;
  }

  void disposed(ReportedPool pool, ObjectState state, int site) {
    int call = CallCounter.key(pool.creationSite.registered.type.id, site);
    pool.disposables.disposed(state.acquireSite(), site, indirectCalls.contains(call));
  }

  void disposedTwice(ReportedPool pool, ObjectState state, int site, int firstSite) {
    Site at = evidence.sites.get(site);
    FindingKind kind = FindingKind.DOUBLE_RELEASE;
    String id = Finding.idOf(kind, pool, Finding.keyOf(at));
    if (isRepeat(disposedTwice.putIfAbsent(site, new FirstReport(pool, id)), pool)) {
      return;
    }
    Finding finding = begin(kind, id, pool, state);
    finding.summary = Text.one(pool.noun()) + " was disposed twice";
    finding.effect =
        "A second disposal may log an error, throw, or free what now belongs to another object.";
    finding.remedy =
        "Dispose it in one place only. An owner, such as a Skin or an AssetManager, disposes what it"
            + " holds, once for each name that it has there.";
    finding.at = new Line("disposed again at", at);
    finding.releasedAt = new Line("first disposed at", evidence.sites.get(firstSite));
    findings.addObserved(finding, false);
  }

  void usedAfterDispose(ReportedPool pool, ObjectState state) {
    int disposedAt = state.releasedAt;
    if (isRepeat(usedAfterwards.get(disposedAt), pool)) {
      return;
    }
    Site at = evidence.sites.get(evidence.disposableSite(pool.creationSite.registered.type.id));
    FindingKind kind = FindingKind.USE_AFTER_RELEASE;
    String id = Finding.idOf(kind, pool, Finding.keyOf(evidence.sites.get(disposedAt)));
    if (isRepeat(usedAfterwards.putIfAbsent(disposedAt, new FirstReport(pool, id)), pool)) {
      return;
    }
    Finding finding = begin(kind, id, pool, state);
    finding.summary = Text.one(pool.noun()) + " was used after it was disposed";
    finding.effect =
        "What it owned is gone, so this may draw nothing, corrupt other memory or crash the JVM.";
    finding.remedy = "Dispose it after its last use, or create a new one.";
    finding.at = new Line("used at", at);
    finding.releasedAt = new Line("disposed at", evidence.sites.get(disposedAt));
    findings.addObserved(finding, false);
  }

  private boolean isRepeat(@Nullable FirstReport first, ReportedPool pool) {
    if (first != null && first.pool() == pool) {
      findings.amend(first.findingId(), finding -> finding.count++);
    }
    return first != null;
  }

  private Finding begin(FindingKind kind, String id, ReportedPool pool, ObjectState state) {
    Finding finding = new Finding(kind, id, pool);
    finding.acquiredAt = new Line("created at", evidence.sites.get(state.acquireSite()));
    finding.acquireStack = evidence.acquireStack(state.acquireSite());
    evidence.addCall(finding);
    return finding;
  }
}
