package dev.lifeguard.agent.judge.testing;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.Judge;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.counters.WatchedPool;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which objects a test should have released, and writes a leak for each line's. */
final class UnreleasedObjects {
  /** One line's objects from one pool. The stack is of one of them, if any was sampled. */
  record Leak(Finding finding, @Nullable CallStack stack) {}

  private record Source(ReportedPool pool, int site) {}

  private final Judge judge;
  private final CoverageNotes notes;

  UnreleasedObjects(Judge judge, CoverageNotes notes) {
    this.judge = judge;
    this.notes = notes;
  }

  List<Leak> leaks(List<AcquiredObject> unreleased, Predicate<Class<?>> keeps) {
    Map<Source, List<AcquiredObject>> bySource = new LinkedHashMap<>();
    for (AcquiredObject object : unreleased) {
      if (isChecked(object) && !isInitialisers(object)) {
        Source source = new Source(judge.pools.of(object.counters, null), object.answeringSite());
        bySource.computeIfAbsent(source, unused -> new ArrayList<>()).add(object);
      }
    }
    List<Leak> leaks = new ArrayList<>();
    bySource.forEach(
        (source, objects) -> {
          if (mustBeReleased(source, bySource)) {
            Source shown = outermostOwner(source, bySource);
            List<AcquiredObject> lost = new ArrayList<>(bySource.getOrDefault(shown, objects));
            lost.removeIf(object -> keeps.test(object.type));
            if (!lost.isEmpty() && !objects.stream().allMatch(it -> keeps.test(it.type))) {
              leaks.add(leak(shown, lost));
            }
          }
        });
    return leaks;
  }

  private boolean isChecked(AcquiredObject object) {
    WatchedPool pool = object.counters.pool;
    if (!EvidentPools.includes(pool)) {
      if (!judge.exemptions.mayBeNoPool(pool)) {
        notes.add(
            "A class that hands out "
                + Text.simpleName(object.type.getName())
                + " objects looks like a pool. Tests are not checked against it until it has reused"
                + " an object, unless a pools file describes it.");
      }
      return false;
    } else if (!judge.exemptions.isCheckedForMisuse(pool)) {
      judge.exemptions.noteIfExempt(object.counters, judge.pools.of(object.counters, null));
      return false;
    }
    // A stack overflow can keep a release from the listener, but not from the ledger.
    return !pool.hasUnseenReleases() && !object.state.idle() && object.state.mayLeak();
  }

  private boolean isInitialisers(AcquiredObject object) {
    Site site = judge.evidence.sites.get(object.site);
    return (site != null && site.method().equals("<clinit>"))
        || (object.stack != null && object.stack.isInStaticInitialiser());
  }

  private boolean mustBeReleased(Source source, Map<Source, ?> unreleased) {
    Site site = judge.evidence.sites.get(source.site());
    return !source.pool().isDroppedByDesign(site)
        && !source.pool().disposables.areTemporaries(source.site())
        && !(site != null && site.walked() && isPartOfDisposed(source, unreleased));
  }

  /** A library has disposed other parts that the same call made, so the game disposed the whole. */
  private boolean isPartOfDisposed(Source part, Map<Source, ?> unreleased) {
    return part.pool().isDisposable()
        && unreleased.keySet().stream()
            .noneMatch(other -> other.site() == part.site() && other.pool().has(Trait.OWNER))
        && judge.pools.all().stream()
            .anyMatch(
                other ->
                    other.has(Trait.OWNER)
                        && other.disposables.disposalSiteOf(part.site()) != SiteRegistry.UNKNOWN);
  }

  /** An owner makes its parts as it is made, on one line. Descriptions list parts first. */
  private static Source outermostOwner(Source part, Map<Source, ?> unreleased) {
    Source outermost = part;
    for (Source other : unreleased.keySet()) {
      if (part.pool().isDisposable()
          && other.pool().isDisposable()
          && other.site() == part.site()
          && rank(other) > rank(outermost)) {
        outermost = other;
      }
    }
    return outermost;
  }

  private static int rank(Source source) {
    return source.pool().creationSite.registered.type.id;
  }

  private Leak leak(Source source, List<AcquiredObject> objects) {
    ReportedPool pool = source.pool();
    Site site = judge.evidence.sites.get(source.site());
    FindingKind kind = FindingKind.LEAK;
    Finding finding = new Finding(kind, Finding.idOf(kind, pool, Finding.keyOf(site)), pool);
    boolean disposable = pool.isDisposable();

    finding.summary =
        Text.count(objects.size(), pool.noun() + " object")
            + (disposable || pool.isReferenceCounted() ? "" : " from " + pool.name())
            + (objects.size() == 1 ? " was not " : " were not ")
            + (disposable ? "disposed" : "released")
            + " by the end of the test";
    finding.at = new Line(disposable ? "created at" : "acquired at", site);
    AcquiredObject example =
        objects.stream().filter(object -> object.stack != null).findFirst().orElse(objects.get(0));
    Site lastUse = judge.lastUse(example.state);
    finding.lastUsedAt = lastUse == null ? null : new Line("last used at", lastUse);
    finding.effect = "Either the game forgets to, or the test does not clean up.";
    finding.remedy =
        (disposable ? "Dispose" : "Release")
            + " each where the game is done with it, or in @AfterEach. If the test keeps it on purpose,"
            + " say so with @Keeps.";
    return new Leak(finding, example.stack);
  }
}
