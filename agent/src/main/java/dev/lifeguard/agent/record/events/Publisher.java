package dev.lifeguard.agent.record.events;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.Fingerprints;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.judge.ResetMethods;
import dev.lifeguard.agent.ledger.counters.PoolTotals;
import dev.lifeguard.agent.text.Text;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Decides which statistics, findings and notes to write, and when. */
public final class Publisher {
  /** The version of docs/events.md. */
  private static final int FORMAT = 2;

  // Rate limits that keep the file growing slowly. Updates beyond them wait in a queue.
  private static final int POOL_BYTES_PER_SECOND = 14_000;

  private static final int SITE_BYTES_PER_SECOND = 5_000;
  private static final int REPEAT_BYTES_PER_SECOND = 4_000;

  /** What a run's event says of the agent's options. */
  public record Settings(String level, String events, boolean quarantine, boolean attached) {}

  private final Settings settings;
  private final Judge judge;
  private final Catalog catalog;
  private final Fingerprints fingerprints;
  private final PoolCallsWriter calls;
  private final Supplier<Class<?>[]> loadedClasses;
  private final ResetMethods resetMethods;
  private final long started = System.currentTimeMillis();
  private final long pid;
  private final String runId;
  private final String javaVersion = System.getProperty("java.version");
  private final RateLimitedWrites<Integer> pools = new RateLimitedWrites<>(POOL_BYTES_PER_SECOND);
  private final RateLimitedWrites<Long> sites = new RateLimitedWrites<>(SITE_BYTES_PER_SECOND);
  private final RateLimitedWrites<String> repeats =
      new RateLimitedWrites<>(REPEAT_BYTES_PER_SECOND);

  /** By fingerprint, the severity that was last written, or "withdrawn". */
  private final Map<String, String> writtenSeverities = new HashMap<>();

  private final FindingSummaries summaries = new FindingSummaries();
  private final Set<String> writtenNotes = new HashSet<>();

  public Publisher(
      Settings settings,
      Judge judge,
      Catalog catalog,
      long pid,
      Supplier<Class<?>[]> loadedClasses) {
    fingerprints = new Fingerprints(loadedClasses);
    resetMethods = new ResetMethods(loadedClasses, catalog.sites());
    calls = new PoolCallsWriter(catalog.sites());
    this.loadedClasses = loadedClasses;
    this.settings = settings;
    this.judge = judge;
    this.catalog = catalog;
    this.pid = pid;
    runId = Long.toHexString(started) + '-' + pid + '-' + Long.toHexString(System.nanoTime());
  }

  /**
   * Brings the statistics and findings up to date, and writes nothing. JFR need not have started.
   */
  public synchronized void scan(boolean last) {
    judge.scan(last);
  }

  /** Writes what has changed. */
  public synchronized void update(RunStatus status) {
    publish(false, status);
  }

  /** Writes everything, so that the chunk can be read without earlier ones. */
  public synchronized void writeAll(RunStatus status) {
    publish(true, status);
  }

  /** Whether any pool is reported. */
  public boolean sawPool() {
    return !judge.pools.reported().isEmpty();
  }

  /** Such as {@code 4 pools, 1,204,331 acquires}. */
  public synchronized String summary() {
    List<ReportedPool> reported = judge.pools.reported();
    long acquires = reported.stream().mapToLong(pool -> pool.totals.acquires).sum();

    long resources =
        reported.stream().filter(pool -> pool.isDisposable() || pool.isReferenceCounted()).count();
    String kinds =
        resources == 0 ? "" : Text.count(resources, "kind") + " of buffer or disposable, ";

    return reported.isEmpty()
        ? "No pool was seen"
        : Text.count(reported.size() - resources, "pool")
            + ", "
            + kinds
            + Text.count(acquires, "acquire");
  }

  private void publish(boolean all, RunStatus status) {
    boolean ended = status.ended();
    boolean complete = false;
    try {
      // The final scan has been made by now, and another would undo its verdicts.
      if (!ended) {
        judge.scan(false);
      }
      writeStatisticsAndFindings(all, ended);
      // After an attach, a class may have no calls only because it is not woven yet.
      if (ended && !settings.attached() && sawPool()) {
        calls.writeClassesWithoutCalls(loadedClasses.get());
      }
      complete = true;
    } finally {
      // Also if the scan fails, because a note then explains the failure.
      writeNotes(all, ended);
      writeRun(status, ended && complete);
    }
  }

  private void writeStatisticsAndFindings(boolean all, boolean ended) {
    for (ReportedPool pool : judge.pools.reported()) {
      PoolSampleEvent.writeNew(pool);
      PoolTotals totals = pool.totals;
      long version =
          totals.acquires + totals.releases + totals.created + totals.swept + totals.lost;
      pools.offer(pool.id, version, all, () -> EventFactory.write(pool));
      pool.sites.forEach(
          (id, site) ->
              sites.offer(
                  (long) pool.id << Integer.SIZE | id,
                  site.acquires + site.releases + (site.inUse << Integer.SIZE),
                  all,
                  () -> EventFactory.write(pool, id, catalog.sites().get(id), site)));
    }
    pools.run(all);
    sites.run(all);
    calls.write(all);
    // Only the copying happens under the findings' lock, which the game's threads also take.
    Map<Finding, FindingDetailsEvent> changed = new LinkedHashMap<>();
    judge.findings.publish(
        all,
        finding -> {
          changed.put(finding, EventFactory.eventOf(finding));
          summaries.offer(finding, all, ended);
        });
    summaries.write();
    changed.forEach(
        (finding, event) -> {
          if (finding.kind == FindingKind.STALE_STATE
              || finding.kind == FindingKind.IDLE_RETENTION) {
            EventFactory.addReset(event, resetMethods.of(finding.pool));
          }
        });
    changed.forEach((finding, event) -> offer(event, fingerprints.of(finding), all));
    repeats.run(all);
  }

  private void writeNotes(boolean all, boolean ended) {
    List<String> notes = catalog.notes().all();
    if (ended) {
      notes.addAll(catalog.closingNotes());
      notes.addAll(LibraryPoolsNote.of(judge.pools.reported(), catalog.sites()));
    }
    for (String text : notes) {
      if (writtenNotes.add(text) || all) {
        NoteEvent event = new NoteEvent();
        event.text = Text.plain(text);
        event.commit();
      }
    }
  }

  /** A new finding or severity is written at once. A new count is rate-limited. */
  private void offer(FindingDetailsEvent event, Fingerprints.Hashes hashes, boolean all) {
    String fingerprint = hashes.fingerprint();
    event.fingerprint = fingerprint;
    event.aliases = String.join("\n", hashes.aliases());
    event.legacyFingerprint = hashes.legacy();
    String verdict = event.withdrawn ? "withdrawn" : String.valueOf(event.severity);
    if (all || !verdict.equals(writtenSeverities.get(fingerprint))) {
      repeats.cancel(fingerprint);
      event.commit();
      writtenSeverities.put(fingerprint, verdict);
    } else {
      repeats.offer(fingerprint, event.count, true, () -> EventFactory.write(event));
    }
  }

  private void writeRun(RunStatus status, boolean ended) {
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
    event.faultsDropped = catalog.notes().blocksCheck();
    event.infoDropped = judge.findings.infoDropped();
    event.ending = status.ending() == null ? null : status.ending().id;
    event.stoppedEarly = status.stoppedEarly();
    event.ended = ended;
    event.commit();
  }
}
