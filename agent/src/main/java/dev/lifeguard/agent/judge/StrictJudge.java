package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.WatchedPool;
import dev.lifeguard.agent.ledger.strict.Access;
import dev.lifeguard.agent.ledger.strict.Life;
import dev.lifeguard.agent.ledger.strict.Witness;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Site;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.StrictWeaver;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Judges uses after release and stale state. A fault that repeats costs only a count. */
final class StrictJudge implements Witness {
  private static final String USE_AFTER_RELEASE = "use-after-release";
  private static final String STALE_STATE = "stale-state";

  final Callers callers;

  private final Judge judge;
  private final Evidence evidence;
  private final StrictWeaver weaver;
  private final Notes notes;
  private final Map<String, Use> uses = new ConcurrentHashMap<>();
  private final Map<Pool, Map<String, String>> staleFields = new ConcurrentHashMap<>();
  private final Set<Pool> noted = ConcurrentHashMap.newKeySet();

  /** One line's use of idle objects. It may hold several accesses, of which the first counts. */
  private static final class Use {
    final String fingerprint;
    final Access first;
    volatile @Nullable String path;
    volatile boolean located;

    Use(String fingerprint, Access first, @Nullable String path) {
      this.fingerprint = fingerprint;
      this.first = first;
      this.path = path;
    }
  }

  /** What an access was last found to be. With no use, it was none of this pool's faults. */
  private record Verdict(Pool pool, @Nullable Use use) {}

  StrictJudge(Judge judge, Evidence evidence, StrictWeaver weaver, Notes notes) {
    this.judge = judge;
    this.evidence = evidence;
    this.weaver = weaver;
    this.notes = notes;
    callers = new Callers(evidence);
  }

  @Override
  public boolean isJudged(WatchedPool pool) {
    return pool.confirmed() && judge.isJudged(pool);
  }

  @Override
  public boolean releasedByLibrary(int site, Object object) {
    return callers.releasedByLibrary(site, object);
  }

  @Override
  public boolean callerCreates() {
    return callers.poolIsCalledByItsLibrary();
  }

  @Override
  public void usedAfterRelease(
      Life life, Access access, @Nullable Access call, @Nullable String path) {
    used(life, access, call, path, false);
  }

  @Override
  public void overtaken(Life life, Access access, @Nullable String path) {
    used(life, access, null, path, true);
  }

  @Override
  public boolean readStale(Life life, Access access, @Nullable Access call, Stale stale) {
    if (!judge.isJudged(life.account.pool)) {
      return true;
    }
    Site walked = call == null && access.method.library ? callers.directCaller(access) : null;
    if (call == null && access.method.library && walked == null) {
      return false;
    }
    Pool pool = judge.pools.of(life.account, null);
    String path = stale.path();
    Map<String, String> known =
        staleFields.computeIfAbsent(pool, unused -> new ConcurrentHashMap<>());
    String fingerprint = known.get(path);
    if (fingerprint != null) {
      judge.findings.repeat(fingerprint, Severity.WARNING);
      return true;
    }
    // The cause is the field that nothing resets, whichever line reads it first.
    Finding finding = begin(STALE_STATE, Finding.fingerprint(STALE_STATE, pool, path), pool, life);
    known.put(path, finding.fingerprint);
    finding.severity = Severity.WARNING;
    finding.at =
        new Line("read at", walked != null ? walked : callers.lineOf(call != null ? call : access));
    finding.otherAt = new Line("last user wrote at", callers.siteOf(stale.writer()));
    StrictWords.stale(finding, path, stale.value(), stale.freshValue());
    judge.findings.witness(finding, !life.account.pool.confirmed());
    return true;
  }

  @Override
  public void invisible(Account account, Class<?> type) {
    if (account.pool.confirmed() && noted.add(judge.pools.of(account, null))) {
      notes.add(
          "Use after release and stale state were not checked for "
              + Text.simpleName(type.getName())
              + " objects, whose fields are out of the agent's sight.");
    }
  }

  @Override
  public void notQuarantined(Account account) {
    Pool pool = judge.pools.of(account, null);
    if (noted.add(pool)) {
      notes.add(
          pool.name
              + " had no quarantine, because setting its objects aside could have harmed the game.");
    }
  }

  private void used(
      Life life, Access access, @Nullable Access call, @Nullable String path, boolean overtaken) {
    WatchedPool watched = life.account.pool;
    if (!judge.isJudged(watched) || watched.refersTo(null)) {
      return;
    }
    Pool pool = judge.pools.of(life.account, null);
    Access cause = call != null ? call : access;
    Verdict last =
        cause.notes instanceof Verdict verdict && verdict.pool() == pool ? verdict : null;
    Use use = last == null ? null : last.use();
    if (last == null || (use != null && callers.shouldWalkAgain(cause))) {
      if (access.use == Access.Use.READ && weaver.isIdleFlag(pool.origin.known, access.name)) {
        access.notes = new Verdict(pool, null);
        return;
      }
      Site at = callers.lineOf(cause);
      String fingerprint = Finding.fingerprint(USE_AFTER_RELEASE, pool, Finding.keyOf(at));
      Use made = new Use(fingerprint, access, path);
      use = uses.putIfAbsent(fingerprint, made);
      cause.notes = new Verdict(pool, use == null ? made : use);
      if (use == null) {
        Finding finding = begin(USE_AFTER_RELEASE, fingerprint, pool, life);
        StrictWords.use(finding, at, cause, access, path, overtaken);
        judge.findings.witness(finding, !watched.confirmed());
        addDetail(made, cause, access, path);
        return;
      }
    }
    if (use != null && use.first == access) {
      judge.findings.repeat(use.fingerprint, Severity.ERROR);
    } else if (use != null) {
      addDetail(use, cause, access, path);
    }
  }

  /** A later access on the line, or below its call, may tell which field was meant, and where. */
  private void addDetail(Use use, Access cause, Access access, @Nullable String path) {
    String known = use.path;
    if (path != null
        && (known == null || (path.startsWith(known) && path.startsWith(".", known.length())))) {
      use.path = path;
      judge.findings.amend(use.fingerprint, finding -> StrictWords.refine(finding, access, path));
    }
    if (!use.located && cause != access && !access.method.library) {
      use.located = true;
      Line inside = new Line("which touched it at", callers.siteOf(access));
      judge.findings.amend(use.fingerprint, finding -> finding.otherAt = inside);
    }
  }

  private Finding begin(String kind, String fingerprint, Pool pool, Life life) {
    Finding finding = new Finding(kind, fingerprint, pool);
    finding.releasedAt = new Line("released at", evidence.sites.get(life.releasedAt));
    finding.acquiredAt = new Line("acquired at", evidence.sites.get(life.acquiredAt));
    finding.acquireStack = evidence.acquireStack(life.acquiredAt);
    evidence.addCall(finding);
    return finding;
  }
}
