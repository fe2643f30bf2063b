package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.EventFields;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.util.List;
import java.util.Map;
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
public abstract class PoolRule extends AbstractRule {
  /** The rules are listed once under each page that claims this topic, so only one page may. */
  public static final String TOPIC = "Lifeguard";

  /** Mission Control sorts rules by id, so each id starts with its rank. */
  enum Rank {
    ERROR(1),
    ERROR_OR_LESS(2),
    WARNING(3),
    INFO(4),
    PERFORMANCE(5),
    COVERAGE(6);

    final int number;

    Rank(int number) {
      this.number = number;
    }
  }

  PoolRule(Rank rank, String id, String name) {
    super(
        "lifeguard." + rank.number + "." + id,
        name,
        TOPIC,
        List.of(),
        List.copyOf(ResultText.LISTS),
        Map.of(EventFields.RUN, EventAvailability.AVAILABLE));
  }

  abstract Answer answer(Report report);

  /** The answer for a recording that cannot be read, which the problem describes. */
  Answer unreadable(String problem) {
    return new Answer(Answer.Grade.NOT_CHECKED, problem);
  }

  @Override
  protected final IResult getResult(
      IItemCollection items, IPreferenceValueProvider preferences, IResultValueProvider results) {
    Answer answer;
    try {
      answer = answer(Reports.of(items, items));
    } catch (UnreadableRecording e) {
      answer = unreadable(String.valueOf(e.getMessage()));
    }
    ResultBuilder result = ResultBuilder.createFor(this, preferences);
    ResultText text = new ResultText(result);
    return result
        .setSeverity(Severity.get(answer.grade().score))
        .addResult(TypedResult.SCORE, UnitLookup.NUMBER_UNITY.quantity(answer.grade().score))
        .setSummary(ResultText.inert(answer.summary()))
        .setExplanation(text.of(answer.explanation()))
        .setSolution(text.of(answer.solution()))
        .build();
  }
}
