package dev.lifeguard.reports.output;

import dev.lifeguard.agent.baseline.JsonBaseline;
import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.FindingRuns;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.PoolFacts;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.model.Run;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.SiteUse;
import dev.lifeguard.reports.model.Stack;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A report for programs, and the baseline of a later check. docs/commands.md lists its keys. */
public final class JsonReport {

  private JsonReport() {}

  /** The JSON document. */
  public static String of(Report report) throws IOException {
    return new Json()
        .with("schema", JsonBaseline.SCHEMA)
        .with(
            "outcome", report.verdict().outcome().name().toLowerCase(Locale.ROOT).replace('_', '-'))
        .with("verdict", report.verdict().headline())
        .with("detail", report.verdict().detail())
        .with("cutShort", report.cutShort())
        .with("partial", report.partial())
        .with("findings", each(report.findings(), JsonReport::finding))
        .with(
            "accepted",
            each(
                report.accepted(),
                known -> finding(known.finding()).with("reason", known.reason())))
        .with("pools", each(report.pools(), JsonReport::pool))
        .with("frames", PerformanceJson.frames(report))
        .with("gc", PerformanceJson.gc(report))
        .with("garbage", PerformanceJson.garbage(report))
        .with("worth", PerformanceJson.worth(report))
        .with("notes", report.caveats())
        .with("runs", each(report.runs(), JsonReport::run))
        .document();
  }

  private static Json finding(Finding finding) {
    Finding.Evidence evidence = finding.evidence();
    Json json =
        new Json()
            .with("kind", finding.kindId())
            .with("severity", finding.severity().id())
            .with("fingerprint", finding.fingerprint())
            .with(
                "aliases",
                finding.aliases().legacy().isEmpty() ? null : finding.aliases().fingerprints())
            .with("pool", finding.pool())
            .with("type", finding.type())
            .with("count", finding.count())
            .with("runs", finding.runs())
            .with("runsChecked", finding.seenIn().checked())
            .with(
                "recordings",
                finding.seenIn().all().stream().map(FindingRuns.InRun::source).toList())
            .with("firstSeen", Objects.toString(finding.firstSeen(), null))
            .with("summary", finding.summary())
            .with("effect", finding.effect())
            .with("remedy", finding.remedy());
    for (Place.Role role : Place.Role.values()) {
      json.with(role.key(), site(finding.site(role)));
    }
    Json labels = new Json();
    finding.places().forEach(place -> labels.with(place.role().key(), place.label()));
    return json.with("labels", labels)
        .with("inLibrary", evidence.inLibrary())
        .with("thread", evidence.threadName())
        .with("otherThread", evidence.otherThreadName())
        .with("field", evidence.field())
        .with("staleValue", evidence.staleValue())
        .with("freshValue", evidence.freshValue())
        .with("heldBy", evidence.heldBy())
        .with("bytes", evidence.bytes() > 0 ? evidence.bytes() : null)
        .with("stack", each(evidence.stack().frames(), JsonReport::frame))
        .with("acquireStack", each(evidence.acquireStack().frames(), JsonReport::frame));
  }

  private static Json frame(Stack.Frame frame) {
    return new Json().with("frame", frame.text()).with("game", frame.game());
  }

  private static Json pool(Pool pool) {
    PoolFacts facts = pool.facts();
    Counts counts = pool.counts();
    FindingKind distortedBy = pool.distortedBy();
    return new Json()
        .with("name", pool.name())
        .with("type", pool.type())
        .with("library", facts.library())
        .with("poolClass", facts.poolClass())
        .with("madeAt", site(facts.madeAt()))
        .with("madeBy", facts.madeBy())
        .with("instances", facts.instances())
        .with("runs", pool.runs())
        .with("acquires", counts.acquires())
        .with("releases", counts.releases())
        .with("created", counts.created())
        .with("discarded", counts.discarded())
        .with("swept", counts.swept())
        .with("inUse", counts.inUse())
        .with("peakInUse", counts.peakInUse())
        .with("recentPeakInUse", counts.recentPeakInUse())
        .with("idle", counts.idle())
        .with("lost", counts.lost())
        .with("bytesInUse", counts.bytesInUse())
        .with("discardsExact", facts.discardsExact())
        .with("dropsByDesign", facts.dropsByDesign())
        .with("resource", facts.resource())
        .with("max", facts.max() < 0 ? null : facts.max())
        .with("suggestedMax", pool.suggestedMax())
        .with("distortedBy", distortedBy == null ? null : distortedBy.id())
        .with("objectSize", facts.objectSize())
        .with("reuseRate", counts.reuseRate())
        .with("creationBytes", pool.creation().measured() ? pool.bytesEach() : null)
        .with("garbageSavedBytes", pool.garbageSaved())
        .with("garbageSavedUpTo", pool.savingIsUpperBound())
        .with("idleBytes", pool.idleBytes())
        .with("savesNothing", pool.savesNothing())
        .with("sites", each(pool.sites(), JsonReport::siteUse));
  }

  private static Json siteUse(SiteUse use) {
    return new Json()
        .with("site", site(use.site()))
        .with("acquires", use.acquires())
        .with("releases", use.releases())
        .with("inUse", use.inUse());
  }

  private static Json run(Run run) {
    return new Json()
        .with("id", run.id())
        .with("recording", run.source())
        .with("pid", run.pid())
        .with("started", run.started().toString())
        .with("millis", run.duration().toMillis())
        .with("agentVersion", run.agentVersion())
        .with("javaVersion", run.javaVersion())
        .with("level", run.level())
        .with("events", run.events())
        .with("quarantine", run.quarantine())
        .with("attached", run.attached())
        .with("cutShort", run.cutShort())
        .with("stoppedEarly", run.gaps().stoppedEarly())
        .with("faultsDropped", run.gaps().faultsDropped())
        .with("partial", run.partial());
  }

  static @Nullable Object site(@Nullable Site site) {
    return site == null
        ? null
        : new Json()
            .with("class", site.className())
            .with("method", site.method())
            .with("file", site.file())
            .with("line", site.line())
            .map();
  }

  static <T> List<Object> each(List<T> values, Function<T, Json> toJson) {
    List<Object> array = new ArrayList<>();
    for (T value : values) {
      array.add(toJson.apply(value).map());
    }
    return array;
  }
}
