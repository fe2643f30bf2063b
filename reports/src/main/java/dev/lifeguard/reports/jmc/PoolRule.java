package dev.lifeguard.reports.jmc;

import dev.lifeguard.agent.text.terminal.ControlCharacters;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.EventFields;
import dev.lifeguard.reports.reading.Recording;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Collectors;
import org.openjdk.jmc.common.item.IItemCollection;
import org.openjdk.jmc.common.unit.UnitLookup;
import org.openjdk.jmc.common.util.IPreferenceValueProvider;
import org.openjdk.jmc.flightrecorder.rules.AbstractRule;
import org.openjdk.jmc.flightrecorder.rules.IResult;
import org.openjdk.jmc.flightrecorder.rules.IResultValueProvider;
import org.openjdk.jmc.flightrecorder.rules.ResultBuilder;
import org.openjdk.jmc.flightrecorder.rules.Severity;
import org.openjdk.jmc.flightrecorder.rules.TypedResult;
import org.openjdk.jmc.flightrecorder.rules.util.RulesToolkit.EventAvailability;

/** A row on the Automated Analysis page, made from the same report as the command line's. */
abstract class PoolRule extends AbstractRule {
  /** Files the rules under the page that pages.xml gives this topic. */
  private static final String TOPIC = "Pools";

  /** All rules share one reading of a recording, for as long as it is open. */
  private static final Map<IItemCollection, Report> REPORTS = new WeakHashMap<>();

  PoolRule(String id, String name) {
    // Mission Control fills in {key} for each declared preference or result. We declare none, so
    // braces in a game's text stay as they are.
    super(
        "lifeguard." + id,
        name,
        TOPIC,
        List.of(),
        List.of(),
        Map.of(EventFields.RUN, EventAvailability.AVAILABLE));
  }

  abstract Answer answer(Report report);

  /** The answer for a recording that cannot be read, which the problem describes. */
  Answer unreadable(String problem) {
    return new Answer(Answer.Grade.NOT_CHECKED, problem, "", "");
  }

  @Override
  protected final IResult getResult(
      IItemCollection items, IPreferenceValueProvider preferences, IResultValueProvider results) {
    Answer answer;
    try {
      answer = answer(report(items));
    } catch (UnreadableRecording e) {
      answer = unreadable(String.valueOf(e.getMessage()));
    }
    return ResultBuilder.createFor(this, preferences)
        .setSeverity(Severity.get(answer.grade().score))
        .addResult(TypedResult.SCORE, UnitLookup.NUMBER_UNITY.quantity(answer.grade().score))
        .setSummary(inert(answer.summary()))
        .setExplanation(inert(answer.explanation()))
        .setSolution(inert(answer.solution()))
        .build();
  }

  private static Report report(IItemCollection items) throws UnreadableRecording {
    synchronized (REPORTS) {
      Report report = REPORTS.get(items);
      if (report == null) {
        Recording recording = new Recording("This recording");
        recording.add(ItemFields.of(items));
        report = recording.report();
        REPORTS.put(items, report);
      }
      return report;
    }
  }

  /**
   * Mission Control escapes markup, but then turns {@code [text](address)} into a link, and the
   * desktop puts the result into a JavaScript string without escaping backslashes. Its headless
   * report goes to a terminal.
   */
  private static String inert(String text) {
    return text.lines()
        .map(ControlCharacters::escape)
        .collect(Collectors.joining("\n"))
        .replace("](", "] (")
        .replace('\\', '\uFF3C');
  }
}
