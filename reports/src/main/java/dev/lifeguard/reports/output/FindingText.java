package dev.lifeguard.reports.output;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.model.Stack;
import java.util.List;

/** Writes findings for a terminal. */
record FindingText(TextPage page, AnsiColors colors, int allRuns) {
  private static final int MAX_GAME_FRAMES = 8;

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
      page.paragraph("  Field:   ", evidence.field() + values(evidence));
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

  private static String values(Finding.Evidence evidence) {
    return evidence.staleValue() == null
        ? ""
        : " held " + evidence.staleValue() + "; a fresh object has " + evidence.freshValue();
  }

  /** Shows the game's frames and folds the others, unless there are only others. */
  private void stack(String title, Stack stack) {
    List<Stack.Stretch> stretches = stack.stretches();
    if (stretches.isEmpty()) {
      return;
    }
    page.line("  " + title);
    int room = MAX_GAME_FRAMES;
    int left = stack.frames().size();
    for (Stack.Stretch stretch : stretches) {
      List<String> frames = stretch.frames();
      if (stretch.game() || stretches.size() == 1) {
        for (String frame : frames.subList(0, Math.min(room, frames.size()))) {
          page.line("      " + ControlCharacters.escape(frame));
          room--;
          left--;
        }
      } else {
        left -= frames.size();
        // The pool's own frames, above the game's call, say nothing new.
        if (room < MAX_GAME_FRAMES) {
          folded(Formats.count(frames.size(), "library frame"));
        }
      }
      if (room == 0 && left > 0) {
        folded(Formats.count(left, "more frame"));
        return;
      }
    }
  }

  private void folded(String what) {
    page.line("      " + colors.faint("... " + what));
  }
}
