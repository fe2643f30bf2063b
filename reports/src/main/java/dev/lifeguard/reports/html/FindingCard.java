package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A finding with what the page shows beside it.
 *
 * @param chart its pool in the run that it is from, if it was judged from the pool's figures
 */
record FindingCard(
    Finding finding, Story story, @Nullable PoolCard pool, @Nullable PoolChart chart) {

  String id() {
    return Anchors.of(finding);
  }

  Prose prose() {
    Finding.Evidence evidence = finding.evidence();
    return new Prose(
        finding.pool(),
        finding.type().replaceAll(".*[.$]", ""),
        Formats.sourceName(finding.type()),
        evidence.field(),
        literal(evidence.staleValue()),
        literal(evidence.freshValue()));
  }

  /** Such as {@code World.java:64}: what tells it from its like in the index. */
  String shortPlace() {
    List<Place> edits = story.edits();
    Site site = edits.isEmpty() ? null : edits.get(edits.size() - 1).site();
    if (site == null) {
      return finding.pool();
    }
    return site.file() == null || site.line() == 0
        ? site.toString()
        : site.file() + ':' + site.line();
  }

  /** A value may also be described in words, as {@code a string of 3 characters}. */
  private static @Nullable String literal(@Nullable String value) {
    return value == null || value.contains(" ") ? null : value;
  }
}
