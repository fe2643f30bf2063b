package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.ledger.Entry;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.Misuse;
import dev.lifeguard.agent.ledger.Observer;
import dev.lifeguard.agent.ledger.PoolType;
import dev.lifeguard.agent.ledger.WatchedPool;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Sites;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Catalog;
import dev.lifeguard.agent.weave.Weaving;
import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Listens to the ledger, and hands each matter to the class that judges it. */
public final class Judge implements Observer {
  public final Pools pools;
  public final Findings findings;

  final Evidence evidence;
  volatile @Nullable StrictLevel strict;

  private final Weaving weaving;
  private final Catalog catalog;
  private final Notes notes;
  private final Origins origins;
  private final MisuseJudge misuse;
  private final ThreadJudge threads;
  private final LeakJudge leaks;
  private final Survey survey;
  private final Operations operations;
  private final boolean everyOperation;

  private final Budget siteWalks = new Budget(20_000, 200);
  private final Budget originWalks = new Budget(20_000, 1_000);
  private final Budget acquireEvents = new Budget(200, 10);
  private final Budget releaseEvents = new Budget(200, 10);
  private final Budget sweepEvents = new Budget(1_000, 20);
  private final boolean[] releasedAt = new boolean[Sites.LIMIT + 1];
  private volatile boolean sawPool;

  public Judge(
      Weaving weaving,
      ToLongFunction<Object> sizeOf,
      Consumer<String> console,
      Operations operations,
      boolean everyOperation) {
    this.weaving = weaving;
    this.operations = operations;
    this.everyOperation = everyOperation;
    catalog = weaving.catalog;
    notes = weaving.notes;
    evidence = new Evidence(weaving.sites);
    origins = new Origins(weaving.sites, evidence.stack);
    pools = new Pools(catalog, notes, sizeOf);
    findings = new Findings(notes, console);
    misuse = new MisuseJudge(pools, findings, evidence);
    threads = new ThreadJudge(findings, evidence);
    leaks = new LeakJudge(evidence);
    survey = new Survey(pools, catalog, notes);
  }

  /** Whether any pool has been used. */
  public boolean sawPool() {
    return sawPool;
  }

  /** Brings the pools' figures and the leak verdicts up to date. One thread at a time. */
  public void survey(boolean last) {
    survey.take(last);
    List<Pool> reported = pools.reported();
    sawPool |= !reported.isEmpty();
    findings.revise(leaks.judge(reported));
  }

  public void secondPassed() {
    for (Budget budget :
        List.of(siteWalks, originWalks, acquireEvents, releaseEvents, sweepEvents)) {
      budget.secondPassed();
    }
    Ledger.retryUnknownSites();
    StrictLevel level = strict;
    if (level != null) {
      level.secondPassed();
    }
  }

  @Override
  public Object originOf(PoolType type, Object pool) {
    return origins.of(catalog.get(type), pool, !type.discovered || originWalks.spend());
  }

  @Override
  public int findSite(WatchedPool pool) {
    if (!siteWalks.spend()) {
      return Sites.UNKNOWN;
    }
    StackFrame caller = evidence.stack.caller(pool.type.id);
    if (caller != null && pool.type.discovered && pool.confirmed() && !runsForGood(caller)) {
      weaving.loaded.suspect(caller.getDeclaringClass());
    }
    return evidence.stack.siteOf(caller);
  }

  /** Weaving such a method again cannot reach the running call, and costs it its line numbers. */
  private static boolean runsForGood(StackFrame frame) {
    return frame.getMethodName().equals("main") || frame.getMethodName().equals("run");
  }

  @Override
  public Object describeCall(WatchedPool pool, int site) {
    return threads.describeCall(pool, site);
  }

  @Override
  public void firstUse(Account account, Object object) {
    if (account.pool.confirmed()) {
      sawPool = true;
      threads.firstUse(pools.of(account, object), account.pool);
    }
  }

  @Override
  public void confirmed(WatchedPool pool) {
    sawPool = true;
    if (pool.origin instanceof Origin origin) {
      findings.release(origin);
    }
  }

  @Override
  public boolean acquired(Account account, int site, Object object) {
    StrictLevel level = strict;
    if (level != null) {
      level.acquired(account, site, object);
    }
    boolean first = evidence.noteAcquire(site);
    if (account.pool.confirmed()) {
      Pool pool = pools.of(account, object);
      if (everyOperation || first || acquireEvents.spend()) {
        operations.acquired(pool, site, evidence.sites.get(site), object);
        return true;
      }
    }
    return false;
  }

  @Override
  public void released(Account account, int site, Object object) {
    StrictLevel level = strict;
    if (level != null) {
      level.released(account, site, object);
    }
    if (account.pool.confirmed()) {
      Pool pool = pools.of(account, object);
      if (everyOperation || !releasedAt[site] || releaseEvents.spend()) {
        releasedAt[site] = true;
        operations.released(pool, site, evidence.sites.get(site), object);
      }
    }
  }

  @Override
  public void swept(Account account, long objects, long nanos) {
    if (account.pool.confirmed() && (everyOperation || sweepEvents.spend())) {
      operations.swept(pools.of(account, null), objects, nanos);
    }
  }

  @Override
  public void misused(
      Misuse kind,
      Account account,
      Entry entry,
      int site,
      int releasedAt,
      int acquiredAt,
      @Nullable Account from) {
    if (isJudged(account.pool) && (from == null || isJudged(from.pool))) {
      misuse.misused(kind, account, entry, site, releasedAt, acquiredAt, from);
    }
  }

  @Override
  public void sharedAfterDoubleRelease(Entry entry, int site) {
    misuse.sharedAfterDoubleRelease(entry, site);
  }

  @Override
  public void exhausted(Account account, int site, int acquiredAt, int held) {
    misuse.exhausted(account, site, acquiredAt, held);
  }

  @Override
  public void overlapped(WatchedPool pool, int site, @Nullable String otherThread, int otherSite) {
    Account account = pool.firstAccount();
    threads.overlapped(
        account == null ? null : pools.of(account, null), pool, site, otherThread, otherSite);
  }

  @Override
  public void tookTurns(
      WatchedPool pool, String visitor, int visitorSite, @Nullable Object visit, int site) {
    Account account = pool.firstAccount();
    if (account != null) {
      threads.tookTurns(
          pools.of(account, null), pool, visitor, visitorSite, (ThreadJudge.Visit) visit, site);
    }
  }

  @Override
  public void tooManyPools(int limit) {
    notes.add(
        "The limit of "
            + Text.count(limit, "live pool object")
            + " was reached; later ones were not counted.");
  }

  boolean isJudged(WatchedPool pool) {
    return !pool.raced && !pool.unreadable && catalog.get(pool.type).withheld.isEmpty();
  }
}
