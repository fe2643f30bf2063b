package dev.lifeguard.agent.record;

import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.Pool;
import dev.lifeguard.agent.ledger.Totals;
import dev.lifeguard.agent.sites.Site;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Weaving;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the figures, findings and notes as events. */
public final class Publisher {
  /** The version of docs/events.md. */
  private static final int FORMAT = 1;

  /** Bytes a second. When more changes than that, it takes turns, so the file grows steadily. */
  private static final int FOR_POOLS = 14_000;

  private static final int FOR_SITES = 5_000;
  private static final int FOR_REPEATS = 4_000;

  /** About what an event takes apart from its text. */
  private static final int EVENT_BYTES = 50;

  /** What a run's event says of the agent's options. */
  public record Settings(String level, String events, boolean quarantine, boolean attached) {}

  private final Settings settings;
  private final Judge judge;
  private final Weaving weaving;
  private final long started = System.currentTimeMillis();
  private final long pid;
  private final String runId;
  private final String javaVersion = System.getProperty("java.version");
  private final Rota<Integer> pools = new Rota<>(FOR_POOLS);
  private final Rota<Long> sites = new Rota<>(FOR_SITES);
  private final Rota<String> repeats = new Rota<>(FOR_REPEATS);

  /** What the file last said of each finding: its severity, or that it was withdrawn. */
  private final Map<String, String> verdicts = new HashMap<>();

  private final Set<String> written = new HashSet<>();
  private boolean wroteEnd;

  public Publisher(Settings settings, Judge judge, Weaving weaving, long pid) {
    this.settings = settings;
    this.judge = judge;
    this.weaving = weaving;
    this.pid = pid;
    runId = Long.toHexString(started) + '-' + pid + '-' + Long.toHexString(System.nanoTime());
  }

  /** Writes what has changed. */
  public synchronized void update() {
    // The latest event stands, so one more would unsay that the run has ended.
    if (!wroteEnd) {
      publish(false, false);
    }
  }

  /** Writes everything, so that the chunk stands alone. */
  public synchronized void writeAll(boolean ended) {
    wroteEnd |= ended;
    publish(true, ended);
  }

  /** Such as {@code 4 pools, 1,204,331 acquires}. */
  public synchronized String summary() {
    List<Pool> reported = judge.pools.reported();
    long acquires = reported.stream().mapToLong(pool -> pool.totals.acquires).sum();
    long faults = judge.findings.faults();
    return reported.isEmpty()
        ? "No pool was seen"
        : Text.count(reported.size(), "pool")
            + ", "
            + Text.count(acquires, "acquire")
            + (faults == 0 ? "" : ", " + Text.count(faults, "finding"));
  }

  private void publish(boolean all, boolean ended) {
    boolean whole = false;
    try {
      judge.survey(ended);
      writeFigures(all);
      whole = true;
    } finally {
      // If the figures cannot be had, the notes say why.
      writeNotes(all, ended);
      writeRun(ended && whole);
    }
  }

  private void writeFigures(boolean all) {
    for (Pool pool : judge.pools.reported()) {
      Totals totals = pool.totals;
      long version =
          totals.acquires + totals.releases + totals.created + totals.swept + totals.lost;
      pools.offer(pool.id, version, all, () -> write(pool));
      pool.sites.forEach(
          (id, site) ->
              sites.offer(
                  (long) pool.id << Integer.SIZE | id,
                  site.acquires + site.releases + (site.inUse << Integer.SIZE),
                  all,
                  () -> write(pool, id, site)));
    }
    pools.run(all);
    sites.run(all);
    judge.findings.publish(all, finding -> offer(finding, all));
    repeats.run(all);
  }

  private void writeNotes(boolean all, boolean ended) {
    List<String> notes = weaving.notes.all();
    if (ended) {
      notes.addAll(weaving.catalog.unmatched());
    }
    for (String text : notes) {
      if (written.add(text) || all) {
        NoteEvent event = new NoteEvent();
        event.text = Text.plain(text);
        event.commit();
      }
    }
  }

  /** A new verdict is written at once; a mere new count takes its turn. */
  private void offer(Finding finding, boolean all) {
    FindingEvent event = eventOf(finding);
    String verdict = finding.withdrawn ? "withdrawn" : finding.severity.word();
    if (all || !verdict.equals(verdicts.get(finding.fingerprint))) {
      repeats.cancel(finding.fingerprint);
      event.commit();
      verdicts.put(finding.fingerprint, verdict);
    } else {
      repeats.offer(finding.fingerprint, finding.count, true, () -> write(event));
    }
  }

  private static int write(FindingEvent event) {
    event.commit();
    int sites = 4 * bytes(event.atLabel, event.atClass, event.atMethod, event.atFile);
    return sites
        + bytes(event.summary, event.effect, event.remedy, event.stack, event.acquireStack);
  }

  private static int bytes(@Nullable String... texts) {
    int bytes = EVENT_BYTES;
    for (String text : texts) {
      bytes += text == null ? 0 : text.length();
    }
    return bytes;
  }

  private void writeRun(boolean ended) {
    RunEvent event = new RunEvent();
    event.format = FORMAT;
    event.agentVersion = Publisher.class.getPackage().getImplementationVersion();
    event.javaVersion = javaVersion;
    event.runId = runId;
    event.pid = pid;
    event.started = started;
    event.level = settings.level();
    event.events = settings.events();
    event.quarantine = settings.quarantine();
    event.attached = settings.attached();
    event.ended = ended;
    event.commit();
  }

  private static int write(Pool pool) {
    Totals totals = pool.totals;
    PoolStatisticsEvent event = new PoolStatisticsEvent();
    event.poolId = pool.id;
    event.pool = pool.name;
    event.type = pool.type;
    event.poolClass = Text.plain(pool.origin.known.description.poolClass());
    event.library = pool.origin.known.library.name();
    event.madeBy = pool.origin.madeBy;
    Site made = pool.origin.site;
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
    event.discardsExact = totals.discardsExact;
    event.dropsByDesign = pool.origin.known.description.has(Trait.DROPS_BY_DESIGN);
    event.max = totals.max;
    event.objectSize = pool.objectSize;
    event.commit();
    return bytes(
        event.pool,
        event.type,
        event.poolClass,
        event.madeBy,
        event.madeAtClass,
        event.madeAtMethod,
        event.madeAtFile);
  }

  private int write(Pool pool, int siteId, Pool.SiteTotals totals) {
    SiteStatisticsEvent event = new SiteStatisticsEvent();
    event.poolId = pool.id;
    event.pool = pool.name;
    event.siteId = siteId;
    Site site = weaving.sites.get(siteId);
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

  private static FindingEvent eventOf(Finding finding) {
    FindingEvent event = new FindingEvent();
    event.fingerprint = finding.fingerprint;
    event.kind = finding.kind;
    event.severity = finding.severity.word();
    event.withdrawn = finding.withdrawn;
    event.poolId = finding.pool.id;
    event.pool = finding.pool.name;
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
}
