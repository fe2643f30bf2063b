package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.judge.Finding;
import dev.lifeguard.agent.judge.Finding.Line;
import dev.lifeguard.agent.ledger.counters.LostReferences;
import dev.lifeguard.agent.text.Text;
import org.jspecify.annotations.Nullable;

/** The part of a leak's finding that is peculiar to objects with a reference count. */
final class LostReferenceText {
  private LostReferenceText() {}

  static void addTo(Finding finding, AcquireLine line, AcquireSamples samples) {
    LostReferences lost = line.lostReferences == null ? new LostReferences() : line.lostReferences;
    finding.bytes = lost.bytesOf(finding.count);
    finding.effect =
        LeakFindings.unreferenced(finding.count)
            + ", and only a release gives the memory back"
            + (finding.bytes == 0
                ? "."
                : ": about " + Text.count(finding.bytes, "byte") + " so far.");
    finding.remedy =
        "Release it on every path, best in a finally block, or pass it on to code that releases it.";
    if (isInLibrary(finding.releasedAt)) {
      finding.releasedAt = null;
    }
    if (isInLibrary(finding.at)) {
      // The library's line is the same for all that it acquires, so it and its total say nothing.
      finding.summary =
          Text.count(finding.count, line.pool.noun() + " object") + " never came back";
      finding.at =
          finding.otherAt == null
              ? finding.at
              : new Line("acquired during", finding.otherAt.site());
      finding.otherAt = null;
    }
    Site passed = otherThan(line, lost.passedAt, samples);
    finding.lastUsedAt = passed == null ? null : new Line("last seen at", passed);
    Site first = otherThan(line, lost.firstRetainedAt, samples);
    Site last = otherThan(line, lost.lastRetainedAt, samples);
    Site retained = first != null ? first : last;
    if (retained != null) {
      finding.otherAt = new Line("retained at", retained);
      finding.remedy =
          (last == null || last.equals(retained)
                  ? ""
                  : "It was also retained at " + last.place() + ". ")
              + "Each retain needs a release of its own, beside the one for the acquire. "
              + finding.remedy;
    }
  }

  private static boolean isInLibrary(@Nullable Line line) {
    return line != null && line.site() != null && line.site().library();
  }

  private static @Nullable Site otherThan(AcquireLine line, int site, AcquireSamples samples) {
    return site == line.siteId ? null : samples.site(site);
  }
}
