package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.PoolCatalog.RegisteredPool;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gathers the lines, stacks and thread names that findings show. */
public final class EvidenceCollector {
  public final SiteRegistry sites;
  public final StackReader stack;

  /**
   * A plain array, since an atomic one loads classes at its first read, when the stack may be full.
   */
  private final @Nullable String[] firstStacks = new String[SiteRegistry.LIMIT + 1];

  EvidenceCollector(SiteRegistry sites) {
    this.sites = sites;
    stack = new StackReader(sites);
  }

  /** The game's line for the call in progress, by a stack walk if {@code site} is not one. */
  @Nullable Site faultyCall(WatchedPool pool, int site) {
    return sites.get(faultySite(pool, site));
  }

  int faultySite(WatchedPool pool, int site) {
    Site woven = sites.get(site);
    if (woven != null && !woven.library()) {
      return site;
    }
    int walked = stack.siteOf(stack.caller(pool.type.id));
    return walked != SiteRegistry.UNKNOWN ? walked : site;
  }

  /** The game's line that is creating, disposing or using a disposable of this type. */
  int disposableSite(int type) {
    return stack.siteOf(stack.callerOfDisposable(type));
  }

  /** The game's frame that called a pool, and whether it called for a release of all objects. */
  record PoolCall(@Nullable StackFrame caller, boolean releasesAll) {}

  PoolCall callInProgress(RegisteredPool pool) {
    List<StackFrame> inside = new ArrayList<>();
    StackFrame caller = stack.caller(pool.type.id, inside::add);
    // A frame's method name is slow to get, and most pools need none.
    if (pool.description.hasInSomeMethod(Trait.RELEASES_ALL)) {
      for (StackFrame frame : inside) {
        if (pool.description.has(Trait.RELEASES_ALL, frame.getClassName(), frame.getMethodName())) {
          return new PoolCall(caller, true);
        }
      }
    }
    return new PoolCall(caller, false);
  }

  boolean hasAcquireStack(int site) {
    return firstStacks[site] != null;
  }

  /** Keeps the current stack as the example of this site's acquires. */
  void keepAcquireStack(int site) {
    firstStacks[site] = stack.text();
  }

  public @Nullable String acquireStack(int site) {
    return site == SiteRegistry.UNKNOWN ? null : firstStacks[site];
  }

  /** Adds the current thread and its stack. */
  public void addCall(Finding finding) {
    finding.duringFaultyCall = true;
    finding.stack = stack.text();
    finding.threadName = threadName();
  }

  static String threadName() {
    return threadName(Thread.currentThread().getName());
  }

  static String threadName(String name) {
    return name.isEmpty() ? "(unnamed)" : Text.plain(name);
  }
}
