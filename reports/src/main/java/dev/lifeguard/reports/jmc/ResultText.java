package dev.lifeguard.reports.jmc;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.flightrecorder.rules.ResultBuilder;
import org.openjdk.jmc.flightrecorder.rules.TypedCollectionResult;

/**
 * Writes sections into one result. Mission Control drops line breaks when it draws its page again,
 * but keeps the bullets that it makes of a collection, so each section's items become one.
 */
final class ResultText {
  /** A rule must declare its collections in advance. Sections past these are plain lines. */
  static final List<TypedCollectionResult<String>> LISTS =
      IntStream.range(0, 200)
          .mapToObj(
              i ->
                  new TypedCollectionResult<>(
                      "lifeguardList" + i, "Details", "", UnitLookup.PLAIN_TEXT, String.class))
          .toList();

  private final ResultBuilder result;
  private int listsUsed;

  ResultText(ResultBuilder result) {
    this.result = result;
  }

  /** Adds the sections' lists to the result, and returns the text that refers to them. */
  String of(List<Section> sections) {
    StringBuilder text = new StringBuilder();
    for (Section section : sections) {
      if (!section.heading().isEmpty()) {
        text.append(inert(section.heading())).append('\n');
      }
      if (!section.items().isEmpty()) {
        text.append(list(section.items()));
      }
    }
    return text.toString();
  }

  /** The white space is for the headless report. At the edges of a bullet it does not show. */
  private String list(List<String> items) {
    List<String> bullets = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      bullets.add(
          (i == 0 ? "  " : " ") + inert(items.get(i)) + (i == items.size() - 1 ? "\n" : ""));
    }
    if (listsUsed == LISTS.size()) {
      return String.join(",", bullets);
    }
    TypedCollectionResult<String> list = LISTS.get(listsUsed++);
    result.addResult(list, bullets);
    return "{" + list.getIdentifier() + "}";
  }

  /**
   * Mission Control escapes markup, but fills in {@code {name}} and turns {@code [text](address)}
   * into a link. The desktop puts the result into a JavaScript string without escaping backslashes,
   * and the headless report goes to a terminal.
   */
  static String inert(String text) {
    return ControlCharacters.escape(text)
        .replace("{lifeguardList", "{ lifeguardList")
        .replace("](", "] (")
        .replace('\\', '\uFF3C');
  }
}
