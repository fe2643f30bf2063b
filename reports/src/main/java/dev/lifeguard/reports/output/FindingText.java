package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.Stack;

/** Writes findings for a terminal. */
record FindingText(TextPage page, AnsiColors colors, int allRuns) {

  /** Such as {@code leak of Bullet at Gun.fire(Gun.java:9)}. */
  static String brief(Finding finding) {
    Site at = finding.site(Place.Role.AT);
    return finding.kindId()
        + " of "
        + Formats.sourceName(finding.type())
        + (at == null ? "" : " at " + at);
  }

  void headline(Finding finding, String ending) {
    page.line(
        colors.of(finding.severity(), finding.severity().id() + ": " + finding.kindId())
            + ": "
            + colors.bold(finding.summary())
            + ControlCharacters.escape(ending));
  }

  void write(Finding finding) {
    page.blank();
    headline(finding, "");
    int width = 0;
    for (Place place : finding.places()) {
      width = Math.max(width, place.label().length());
    }
    for (Place place : finding.places()) {
      String gap = " ".repeat(width - place.label().length() + 2);
      page.line("    " + ControlCharacters.escape(place.label() + gap + place.where()));
    }
    Finding.Evidence evidence = finding.evidence();
    page.paragraph("  Seen:    ", seen(finding));
    if (evidence.field() != null) {
      page.paragraph("  Field:   ", evidence.field() + evidence.values());
    }
    if (evidence.bytes() > 0 && finding.kind() != FindingKind.LEAK) {
      page.paragraph("  Keeps:   ", Formats.bytes(evidence.bytes()) + " alive");
    }
    if (!evidence.heldBy().isEmpty()) {
      page.paragraph("  Held by: ", evidence.heldByPath());
    }
    page.paragraph("  Effect:  ", finding.effect());
    page.paragraph("  Remedy:  ", finding.remedy());
    stack("Stack of the first faulty call:", evidence.stack());
    stack("Example stack of the acquire:", evidence.acquireStack());
  }

  private String seen(Finding finding) {
    String thread = finding.evidence().threadName();
    String other = finding.evidence().otherThreadName();
    return finding.howOften()
        + (allRuns > 1 ? ", in " + finding.seenIn().share(allRuns) : "")
        + (thread == null ? "" : ", on thread \"" + thread + "\"")
        + (other == null ? "" : " (the other thread was \"" + other + "\")");
  }

  private void stack(String title, Stack stack) {
    if (!stack.frames().isEmpty()) {
      page.line("  " + title);
    }
    for (Stack.Row row : stack.folded()) {
      page.line(
          "      "
              + (row.folded() ? colors.faint(row.text()) : ControlCharacters.escape(row.text())));
    }
  }
}
