package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.ledger.counters.PoolOrigin;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.jspecify.annotations.Nullable;

/**
 * The line that makes a pool, and the description that the pool matches. Pools made there with one
 * type of object are reported as one.
 */
public final class PoolCreationSite extends PoolOrigin {
  public final PoolCatalog.RegisteredPool registered;
  public final @Nullable Site site;

  /** The library class that made the pool for the game, or null. */
  public final @Nullable String madeBy;

  /** What users call the pool's class. */
  final String label;

  /**
   * Whether a library keeps it for the whole JVM, so that the game cannot have put a lock on it.
   */
  public final boolean shared;

  /** When the first pool was made here, if {@link #site} is known. */
  final long firstMade = System.currentTimeMillis();

  final Map<String, ReportedPool> poolsByType = new HashMap<>();

  /** The names of those of its pools that are named after a field. */
  final Set<PoolName> names = new CopyOnWriteArraySet<>();

  PoolCreationSite(
      PoolCatalog.RegisteredPool registered,
      String label,
      @Nullable Site site,
      @Nullable String madeBy,
      boolean shared) {
    this.registered = registered;
    this.label = label;
    this.site = site;
    this.madeBy = madeBy;
    this.shared = shared;
  }

  /** The same in each run. Which line first needs a shared pool is a matter of chance. */
  String key() {
    return label + (shared || site == null ? "" : site.key());
  }
}
