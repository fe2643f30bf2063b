package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.judge.FindingKind;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Groups the lines' verdicts into one finding for each cause, and writes their messages. */
final class LeakFindings {
  private static final int MAX_PARTS_NAMED = 8;

  /** The lines that share a finding: one site and type in several pools, and their parts. */
  private static final class Group {
    final AcquireLine first;
    final List<AcquireLine> parts = new ArrayList<>();
    long objects;
    long acquires;

    Group(AcquireLine first) {
      this.first = first;
    }
  }

  private final AcquireSamples samples;
  private final boolean heapTooLarge;
  private final Map<String, Group> leaks = new LinkedHashMap<>();
  private final Map<String, Group> growth = new LinkedHashMap<>();

  LeakFindings(AcquireSamples samples, boolean heapTooLarge) {
    this.samples = samples;
    this.heapTooLarge = heapTooLarge;
  }

  /** The findings, by key. It also sets each pool's count of lost objects. */
  Map<String, Finding> of(
      Collection<AcquireLine> lines, List<IdleRetention.Retained> retained, long startNanos) {
    lines.forEach(line -> line.pool.totals.lost = 0);
    for (AcquireLine line : lines) {
      line.pool.totals.lost +=
          line.pool.has(Trait.OWNER) ? 0 : line.lost + (line.leaks() ? line.piledUp : 0);
      if (line.leaks() && line.pool.isDisposable()) {
        addLostDisposable(line, lines);
      } else if (line.leaks()) {
        addLeak(line, lines);
      } else if (line.unconfirmed > 0) {
        add(growth, FindingKind.GROWTH, line, line, line.unconfirmed);
      } else if (isGrowing(line, startNanos) && !isPartOfGrowth(line, startNanos)) {
        add(growth, FindingKind.GROWTH, line, line, line.growing);
      }
    }
    Map<String, Finding> findings = new LinkedHashMap<>();
    leaks.forEach(
        (key, group) ->
            findings.put(
                key,
                group.first.pool.isDisposable() ? neverDisposed(key, group) : leak(key, group)));
    growth.forEach((key, group) -> findings.put(key, growth(key, group)));
    for (IdleRetention.Retained field : retained) {
      Finding finding = idleRetention(field);
      findings.put(finding.id, finding);
    }
    return findings;
  }

  /** What was lost without being a finding. */
  static List<String> notes(Collection<AcquireLine> lines) {
    Map<String, Long> byDesign = new TreeMap<>();
    Set<String> undecided = new TreeSet<>();
    Set<String> notRising = new TreeSet<>();
    Set<String> poolNotUsed = new TreeSet<>();
    boolean unconfirmed = false;
    for (AcquireLine line : lines) {
      if (line.onlyInRegistry > 0 && line.site != null && !line.droppedByDesign && !line.leaks()) {
        notRising.add(objectsFrom(line.onlyInRegistry, line, line.site));
      }
      if (line.droppedInPlay > 0 && line.site != null && !line.droppedByDesign && !line.leaks()) {
        poolNotUsed.add(objectsFrom(line.droppedInPlay, line, line.site));
      }
      unconfirmed |= line.unconfirmed > 0;
      if (line.endedUndecided && !line.leakProven && !line.droppedByDesign) {
        undecided.add(line.pool.noun());
      }
      if (line.droppedByDesign && line.lost > 0 && !line.pool.has(Trait.OWNER)) {
        byDesign.put(line.pool.noun(), byDesign.getOrDefault(line.pool.noun(), 0L) + line.lost);
      }
    }
    List<String> notes = new ArrayList<>();
    for (AcquireLine line : lines) {
      if (line.leaks() && line.site != null && DisposableOwners.isForgottenByLibrary(line, lines)) {
        notes.add(
            "A library that is called at "
                + line.site.place()
                + " disposes its other parts, but never disposed "
                + Text.count(line.lost + line.piledUp, line.pool.noun() + " object")
                + ". That is not reported as the game's leak.");
      }
    }
    if (!byDesign.isEmpty()) {
      List<String> counts = new ArrayList<>();
      byDesign.forEach((noun, count) -> counts.add(Text.number(count) + ' ' + noun));
      notes.add(
          "Libraries drop some pooled objects by design, so these are not reported as leaks: "
              + String.join(", ", counts)
              + '.');
    }
    if (!notRising.isEmpty()) {
      notes.add(
          "Only a library's own list was seen to hold these undisposed objects: "
              + String.join(", ", notRising)
              + ". They are not reported as a leak, since their number was not seen to keep rising.");
    }
    if (!poolNotUsed.isEmpty()) {
      notes.add(
          "The game kept their pool, but was no longer seen to hold these unreleased objects: "
              + String.join(", ", poolNotUsed)
              + ". They are not reported as a leak, since the pool was not seen in use afterwards.");
    }
    if (!undecided.isEmpty()) {
      notes.add(
          "The run ended before the heap could be searched, so it is unknown whether these unreleased objects were lost or kept to the end: "
              + String.join(", ", undecided)
              + ". Run the game for a few seconds.");
    }
    if (unconfirmed) {
      notes.add(
          "This JVM ignores System.gc(), as with -XX:+DisableExplicitGC, so likely leaks could not be"
              + " proved. They are reported as growth.");
    }
    return notes;
  }

  private static String objectsFrom(long objects, AcquireLine line, Site site) {
    return Text.number(objects) + ' ' + line.pool.noun() + " from " + site.place();
  }

  private static boolean isGrowing(AcquireLine line, long startNanos) {
    return GrowthJudge.isCurrent(line, startNanos, System.nanoTime());
  }

  /** What piles up inside objects that are leaking or growing is explained by their finding. */
  private static boolean isPartOfGrowth(AcquireLine line, long startNanos) {
    List<AcquireLine> related = new ArrayList<>(line.owners);
    related.addAll(line.siblings);
    for (AcquireLine other : related) {
      boolean mutual = other.owners.contains(line) || line.siblings.contains(other);
      if ((!mutual || other.siteId < line.siteId)
          && (other.leaks() || isGrowing(other, startNanos))) {
        return true;
      }
    }
    return false;
  }

  private void addLeak(AcquireLine line, Collection<AcquireLine> lines) {
    AcquireLine cause = line;
    // The count of steps is bounded, in case the lines' objects refer to each other in a cycle.
    for (int steps = 0; steps < MAX_PARTS_NAMED; steps++) {
      AcquireLine next = RelatedLines.causeOf(cause);
      if (next == null) {
        break;
      }
      cause = next;
    }
    if (cause != line && RelatedLines.causeOf(cause) == null) {
      add(leaks, FindingKind.LEAK, cause, null, 0).parts.add(line);
    } else {
      add(leaks, FindingKind.LEAK, withKnownSite(line, lines), line, line.lost + line.piledUp);
    }
  }

  private void addLostDisposable(AcquireLine line, Collection<AcquireLine> lines) {
    if (DisposableOwners.isForgottenByLibrary(line, lines)) {
      return;
    }
    AcquireLine owner = DisposableOwners.outermost(withKnownSite(line, lines), lines);
    Group group = add(leaks, FindingKind.LEAK, owner, null, 0);
    if (owner.pool == line.pool) {
      group.objects += line.lost + line.piledUp;
      group.acquires += line.acquires();
    } else {
      group.parts.add(line);
    }
    if (owner.pool.has(Trait.OWNER)) {
      group.objects = owner.lost;
      group.acquires = owner.acquires();
    }
  }

  /** Stack walks find the lines of a sample of unwoven calls, and the rest is the same leak. */
  private static AcquireLine withKnownSite(AcquireLine line, Collection<AcquireLine> lines) {
    for (AcquireLine other : line.siteId == SiteRegistry.UNKNOWN ? lines : List.<AcquireLine>of()) {
      if (other.pool == line.pool && other.leaks() && other.site != null && other.site.walked()) {
        return other;
      }
    }
    return line;
  }

  private static Group add(
      Map<String, Group> groups,
      FindingKind kind,
      AcquireLine shown,
      @Nullable AcquireLine counted,
      long objects) {
    Group group =
        groups.computeIfAbsent(
            Finding.idOf(kind, shown.pool, Finding.keyOf(shown.site)), key -> new Group(shown));
    group.objects += objects;
    group.acquires += counted == null ? 0 : counted.acquires();
    return group;
  }

  private Finding leak(String key, Group group) {
    AcquireLine line = group.first;
    Finding finding = begin(FindingKind.LEAK, key, group, " never came back, ");
    boolean inRegistry = line.piledUp > line.lost;
    finding.heldBy = inRegistry ? line.registryPath : List.of();
    finding.effect =
        (inRegistry && !finding.heldBy.isEmpty()
                ? "The game no longer refers to them, and they pile up in "
                    + last(finding.heldBy)
                    + '.'
                : unreferenced(group.objects) + '.')
            + partsLost(group)
            + " Each makes the pool create another.";
    Site lastUse = line.mostFrequentLastUse();
    finding.lastUsedAt = lastUse == null ? null : new Line("last used at", lastUse);
    Site released = samples.releaseSiteOf(line.siteId);
    finding.releasedAt = released == null ? null : new Line("others released at", released);
    addExample(finding, line);
    finding.remedy =
        lastUse != null
            ? "Release it where the game is done with it, which is at or soon after its last use."
            : "Release it wherever such an object ends: an early return, an exception, removal from a"
                + " list, the end of a level. With level=strict, the finding shows its last use.";
    if (line.piledUp > 0 && line.pool.creationSite.registered.library.name().equals("pool-core")) {
      finding.remedy +=
          " If releaseAll() takes them back later, play until it has run, and this is withdrawn.";
    }
    if (line.pool.isReferenceCounted()) {
      LostReferenceText.addTo(finding, line, samples);
      finding.effect += partsLost(group);
    }
    if (line.droppedAtAnEnd > 0) {
      finding.effect +=
          " The count leaves out "
              + Text.number(line.droppedAtAnEnd)
              + " more, which may have been in use until a level or the game ended.";
    }
    return finding;
  }

  private Finding neverDisposed(String key, Group group) {
    AcquireLine line = group.first;
    Finding finding =
        begin(
            FindingKind.LEAK,
            key,
            group,
            group.objects == 1 ? " was never disposed, " : " were never disposed, ");
    finding.heldBy = line.piledUp > line.lost ? line.registryPath : List.of();
    finding.bytes = nativeBytes(line);
    for (AcquireLine part : group.parts) {
      finding.bytes += nativeBytes(part);
    }
    finding.effect =
        unreferenced(group.objects)
            + ", and only disposing frees what "
            + (group.objects == 1 ? "it owns" : "they own")
            + (finding.bytes == 0
                ? "."
                : ": about " + Text.count(finding.bytes, "byte") + " of native memory so far.")
            + partsLost(group);
    finding.remedy = "Dispose it where the game is done with it, or create it once and reuse it.";
    Site disposed = samples.disposalSiteOf(line);
    finding.releasedAt = disposed == null ? null : new Line("others disposed at", disposed);
    addExample(finding, line);
    return finding;
  }

  private static long nativeBytes(AcquireLine line) {
    return line.pool.disposables.bytesOf(line.siteId, line.lost + line.piledUp);
  }

  private void addExample(Finding finding, AcquireLine line) {
    AcquireSamples.Example example = samples.lostExample(line.siteId);
    if (example != null) {
      finding.acquireStack = example.stack();
      finding.otherAt = example.caller() == null ? null : new Line("called from", example.caller());
    }
  }

  private Finding growth(String key, Group group) {
    AcquireLine line = group.first;
    Finding finding = begin(FindingKind.GROWTH, key, group, " are still in use, ");
    finding.remedy =
        "If the game is done with them, remove them from their holder and release them. If it keeps"
            + " them on purpose, there is nothing to do.";
    if (line.unconfirmed > 0) {
      finding.effect =
          "No path to them was found, so they have probably leaked. That is unproven, because this JVM"
              + " ignores requests for a collection.";
      finding.remedy = "Run once without -XX:+DisableExplicitGC to have the leak confirmed.";
    } else if (line.holderPath.isEmpty()) {
      finding.effect =
          "Their number kept rising. Who holds them is unknown, because "
              + (heapTooLarge
                  ? "the heap was too large to search."
                  : line.hasUnseenHolder
                      ? "only another thread's stack or native code refers to them."
                      : "the run ended before the heap could be searched.");
    } else if (line.awaitsReleaseOfAll) {
      finding.heldBy = line.holderPath;
      finding.effect =
          "Their number keeps rising. Only the pool refers to them, and it cannot reuse them until"
              + " the game calls releaseAll().";
      finding.remedy =
          "If that call comes often enough, there is nothing to do. Otherwise, release each object"
              + " where the game is done with it.";
    } else {
      finding.heldBy = line.holderPath;
      finding.effect =
          "Their number keeps rising, and "
              + last(line.holderPath)
              + " holds them, with all that they refer to.";
    }
    return finding;
  }

  private static Finding idleRetention(IdleRetention.Retained retained) {
    ReportedPool pool = retained.pool;
    String field = retained.field.label();
    FindingKind kind = FindingKind.IDLE_RETENTION;
    Finding finding = new Finding(kind, Finding.idOf(kind, pool, field), pool);
    finding.count = retained.idleObjects;
    finding.bytes = retained.bytes;
    finding.field = Text.plain(retained.field.name());
    finding.at = new Line("pool made at", pool.creationSite.site);
    finding.summary =
        Text.count(retained.idleObjects, "idle " + pool.noun() + " object")
            + " in "
            + pool.name()
            + " kept "
            + Text.number(retained.bytes / 1_000_000)
            + " MB alive through "
            + field;
    finding.effect =
        "Nothing else refers to that memory, and it stays until these objects are reused.";
    finding.remedy = "Set " + field + " to null in the reset.";
    return finding;
  }

  private static Finding begin(FindingKind kind, String key, Group group, String verb) {
    ReportedPool pool = group.first.pool;
    Finding finding = new Finding(kind, key, pool);
    finding.count = group.objects;
    String made = pool.isDisposable() ? "created" : "acquired";
    finding.at = new Line(made + " at", group.first.site);

    finding.summary =
        Text.count(group.objects, pool.noun() + " object")
            + (pool.isDisposable() || pool.isReferenceCounted() ? "" : " from " + pool.name())
            + verb
            + shareOf(group)
            + ' '
            + made
            + " on this line";
    return finding;
  }

  private static String shareOf(Group group) {
    long acquires = Math.max(group.objects, group.acquires);
    long percent = Math.round(100.0 * group.objects / Math.max(1, acquires));
    return acquires == 1
        ? "the only one"
        : (percent > 0 ? percent + "%" : "under 1%") + " of the " + Text.number(acquires);
  }

  static String unreferenced(long objects) {
    return "The game no longer refers to " + pronounFor(objects);
  }

  private static String pronounFor(long objects) {
    return objects == 1 ? "it" : "them";
  }

  private static String partsLost(Group group) {
    List<AcquireLine> parts = group.parts;
    List<String> named = new ArrayList<>();
    for (AcquireLine part : parts.subList(0, Math.min(MAX_PARTS_NAMED, parts.size()))) {
      String where = part.site == null ? "" : " (" + part.site.place() + ')';
      named.add(Text.number(part.lost + part.piledUp) + ' ' + part.pool.noun() + where);
    }
    String more = parts.size() > named.size() ? ", and more" : "";
    return parts.isEmpty()
        ? ""
        : " Lost with " + pronounFor(group.objects) + ": " + String.join(", ", named) + more + '.';
  }

  private static String last(List<String> path) {
    return path.get(path.size() - 1);
  }
}
