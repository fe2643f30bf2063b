package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import dev.lifeguard.agent.performance.size.CreationSize;
import dev.lifeguard.agent.text.Text;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A pool as it is reported: the sum of all pool objects with one creation site and one pooled type.
 */
public final class ReportedPool {
  /** So that early samples take little memory, and little of the recording. */
  private static final int MAX_WITH_SAMPLES = 128;

  public final int id;
  public final PoolCreationSite creationSite;
  public final String type;

  public final long objectSize;
  public final ResizeRuleFinder resize;
  public final CreationSize creationSize;
  public final EarlySamples earlySamples;
  public final DisposableSamples disposables;

  /** The figures of the latest scan. */
  public PoolTotals totals = new PoolTotals();

  public long instances;
  public final Map<Integer, SiteTotals> sites = new TreeMap<>();

  /** Its library does not always release these objects, by design. */
  public final boolean neverReturned;

  final PoolName naming;
  private final String noun;

  /** The figures of pool objects that have been collected. */
  final PoolTotals retired = new PoolTotals();

  long retiredInstances;
  long idleWhenRetired;

  /** Kept, because threads that take turns would otherwise make garbage at each one. */
  volatile @Nullable String threadFindingId;

  /** What one site did with this pool. */
  public static final class SiteTotals {
    public long acquires;
    public long releases;
    public long handovers;
    public long inUse;
    long retiredAcquires;
    long retiredReleases;
    long retiredInUse;
  }

  ReportedPool(
      int id,
      PoolCreationSite creationSite,
      String type,
      String noun,
      long objectSize,
      CreationSize creationSize,
      boolean neverReturned,
      @Nullable Object pool,
      Function<String, byte @Nullable []> classFiles) {
    resize = new ResizeRuleFinder(creationSite, type, pool);
    disposables = new DisposableSamples(creationSite.registered.description.bytesField());
    earlySamples = new EarlySamples(id <= MAX_WITH_SAMPLES);
    if (creationSite.site != null) {
      earlySamples.made(creationSite.firstMade);
    }
    this.id = id;
    this.creationSite = creationSite;
    this.type = Text.plain(type);
    this.noun = Text.plain(noun);
    this.objectSize = objectSize;
    this.creationSize = creationSize;
    this.neverReturned = neverReturned;
    naming = new PoolName(creationSite, this.noun, pool, classFiles);
  }

  /** What users call it. This can change as more of the game runs, so it is part of no key. */
  public String name() {
    if (creationSite.registered.type.hasIdleObjects()) {
      return naming.get();
    }
    String className = Text.simpleName(type);
    return className.equals(noun) ? noun : noun + " (" + className + ')';
  }

  /** Whether {@link #name} can answer without reading a class file. */
  public boolean isNameUpToDate() {
    return !creationSite.registered.type.hasIdleObjects() || !naming.hasUnreadLines();
  }

  /** What to call one of its objects. */
  public String noun() {
    return noun;
  }

  public boolean isDisposable() {
    return creationSite.registered.type.disposable;
  }

  /** Whether the loss of what this site acquires is no finding in itself. */
  public boolean isDroppedByDesign(@Nullable Site site) {
    return neverReturned
        || has(Trait.OWNER)
        || (site != null && site.library() && !isReferenceCounted());
  }

  public boolean has(Trait trait) {
    return creationSite.registered.description.has(trait);
  }

  public boolean isReferenceCounted() {
    return creationSite.registered.type.referenceCounted;
  }

  SiteTotals site(int site) {
    return sites.computeIfAbsent(site, unused -> new SiteTotals());
  }
}
