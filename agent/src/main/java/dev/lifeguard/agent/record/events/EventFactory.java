package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.describe.ResizeRule;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import dev.lifeguard.agent.performance.size.CreationSize;
import dev.lifeguard.agent.text.Text;
import org.jspecify.annotations.Nullable;

/**
 * Fills in the events for pools, sites and findings. Each write returns about how many bytes it
 * took.
 */
final class EventFactory {
  /** About what an event takes apart from its text. */
  private static final int EVENT_BYTES = 50;

  private EventFactory() {}

  static int write(ReportedPool pool) {
    PoolTotals totals = pool.totals;
    PoolStatisticsEvent event = new PoolStatisticsEvent();
    event.poolId = pool.id;
    event.pool = pool.name();
    event.type = pool.type;
    event.poolClass = Text.plain(pool.creationSite.registered.description.poolClass());
    event.library = pool.creationSite.registered.library.name();
    event.madeBy = pool.creationSite.madeBy;
    Site made = pool.creationSite.site;
    if (made != null) {
      event.madeAtClass = made.className();
      event.madeAtMethod = made.method();
      event.madeAtFile = made.file();
      event.madeAtLine = made.line();
    }
    event.instances = pool.instances;
    event.acquires = totals.acquires;
    event.releases = totals.releases;
    event.created = totals.created;
    event.discarded = totals.discarded;
    event.swept = totals.swept;
    event.inUse = totals.inUse;
    event.peakInUse = totals.peakInUse;
    event.recentPeakInUse = totals.recentPeakInUse;
    event.idle = totals.idle;
    event.lost = totals.lost;
    event.bytesInUse = totals.bytesInUse;
    event.discardsExact = totals.discardsExact;
    event.dropsByDesign = pool.creationSite.registered.description.has(Trait.DROPS_BY_DESIGN);
    event.resource = pool.creationSite.registered.type.resource;
    event.shapeOnly = pool.creationSite.registered.description.has(Trait.SHAPE_ONLY);
    event.countedOnly = !pool.creationSite.registered.withheld.isEmpty();
    event.max = totals.max;
    event.objectSize = pool.objectSize;
    ResizeRule resize = pool.resize.rule();
    event.howToResize = resize == null ? "" : resize.instructions();
    event.capPerKey = resize != null && resize.capPerKey();
    CreationSize.Result creation = pool.creationSize.get();
    event.creationSize = creation.bytes();
    event.removable = creation.removable();
    event.holdsResource = creation.holdsResource();
    event.resizable = creation.resizable();
    event.commit();
    return bytes(
        event.pool,
        event.type,
        event.poolClass,
        event.howToResize,
        event.madeBy,
        event.madeAtClass,
        event.madeAtMethod,
        event.madeAtFile);
  }

  static int write(
      ReportedPool pool, int siteId, @Nullable Site site, ReportedPool.SiteTotals totals) {
    SiteStatisticsEvent event = new SiteStatisticsEvent();
    event.poolId = pool.id;
    event.pool = pool.name();
    event.siteId = siteId;
    if (site != null) {
      event.siteClass = site.className();
      event.siteMethod = site.method();
      event.siteFile = site.file();
      event.siteLine = site.line();
    }
    event.acquires = totals.acquires;
    event.releases = totals.releases;
    event.inUse = totals.inUse;
    event.commit();
    return bytes(event.pool, event.siteClass, event.siteMethod, event.siteFile);
  }

  static FindingSummaryEvent summaryOf(Finding finding) {
    FindingSummaryEvent event = new FindingSummaryEvent();
    event.severity = finding.withdrawn ? "withdrawn" : finding.severity.word();
    event.kind = finding.kind.id;
    event.line = brief(finding.lastUsedAt != null ? finding.lastUsedAt : finding.at);
    event.summary = finding.summary;
    event.total = finding.count;
    event.whatToChange = finding.remedy;
    return event;
  }

  static MisuseEvent misuseOf(Finding finding) {
    MisuseEvent event = new MisuseEvent();
    event.kind = finding.kind.id;
    event.line = brief(finding.at);
    event.summary = finding.summary;
    return event;
  }

  private static @Nullable String brief(@Nullable Line line) {
    return line == null || line.site() == null ? null : line.site().brief();
  }

  static FindingDetailsEvent eventOf(Finding finding) {
    FindingDetailsEvent event = new FindingDetailsEvent();

    event.kind = finding.kind.id;
    event.severity = finding.severity.word();
    event.withdrawn = finding.withdrawn;
    event.poolId = finding.pool.id;
    event.pool = finding.pool.name();
    event.type = finding.pool.type;
    event.count = finding.count;
    event.firstSeen = finding.firstSeen;
    event.summary = finding.summary;
    event.effect = finding.effect;
    event.remedy = finding.remedy;
    event.stack = finding.stack;
    event.acquireStack = finding.acquireStack;
    event.threadName = finding.threadName;
    event.otherThreadName = finding.otherThreadName;
    event.field = finding.field;
    event.staleValue = finding.staleValue;
    event.freshValue = finding.freshValue;
    event.heldBy = String.join("\n", finding.heldBy.stream().map(Text::plain).toList());
    event.bytes = finding.bytes;
    event.readOnly = finding.readOnly;
    Site faulty = finding.at == null ? null : finding.at.site();
    event.inLibrary = faulty != null && faulty.library();
    Flat lastUsedAt = Flat.of(finding.lastUsedAt);
    event.lastUsedAtLabel = lastUsedAt.label();
    event.lastUsedAtClass = lastUsedAt.className();
    event.lastUsedAtMethod = lastUsedAt.method();
    event.lastUsedAtFile = lastUsedAt.file();
    event.lastUsedAtLine = lastUsedAt.line();
    Flat at = Flat.of(finding.at);
    event.atLabel = at.label();
    event.atClass = at.className();
    event.atMethod = at.method();
    event.atFile = at.file();
    event.atLine = at.line();
    Flat releasedAt = Flat.of(finding.releasedAt);
    event.releasedAtLabel = releasedAt.label();
    event.releasedAtClass = releasedAt.className();
    event.releasedAtMethod = releasedAt.method();
    event.releasedAtFile = releasedAt.file();
    event.releasedAtLine = releasedAt.line();
    Flat acquiredAt = Flat.of(finding.acquiredAt);
    event.acquiredAtLabel = acquiredAt.label();
    event.acquiredAtClass = acquiredAt.className();
    event.acquiredAtMethod = acquiredAt.method();
    event.acquiredAtFile = acquiredAt.file();
    event.acquiredAtLine = acquiredAt.line();
    Flat otherAt = Flat.of(finding.otherAt);
    event.otherAtLabel = otherAt.label();
    event.otherAtClass = otherAt.className();
    event.otherAtMethod = otherAt.method();
    event.otherAtFile = otherAt.file();
    event.otherAtLine = otherAt.line();
    return event;
  }

  static void addReset(FindingDetailsEvent event, @Nullable Site method) {
    if (method != null) {
      event.resetAtLabel = "reset in";
      event.resetAtClass = method.className();
      event.resetAtMethod = method.method();
      event.resetAtFile = method.file();
      event.resetAtLine = method.line();
    }
  }

  /** A line as an event's five fields hold it. */
  private record Flat(
      @Nullable String label,
      @Nullable String className,
      @Nullable String method,
      @Nullable String file,
      int line) {
    static Flat of(@Nullable Line line) {
      Site site = line == null ? null : line.site();
      String label = line == null ? null : line.label();
      return site == null
          ? new Flat(label, null, null, null, 0)
          : new Flat(label, site.className(), site.method(), site.file(), site.line());
    }
  }

  static int write(FindingDetailsEvent event) {
    event.commit();
    int sites = 5 * bytes(event.atLabel, event.atClass, event.atMethod, event.atFile);
    return sites
        + bytes(
            event.summary,
            event.effect,
            event.remedy,
            event.stack,
            event.acquireStack,
            event.heldBy);
  }

  private static int bytes(@Nullable String... texts) {
    int bytes = EVENT_BYTES;
    for (String text : texts) {
      bytes += text == null ? 0 : text.length();
    }
    return bytes;
  }
}
