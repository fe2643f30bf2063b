package dev.lifeguard.reports.jmc;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Place;
import dev.lifeguard.reports.model.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The details of a finding, as both its rule and the Findings page give them. */
public final class FindingSections {
  private FindingSections() {}

  /** Its lines and evidence, its effect, and its stacks. */
  public static List<Section> of(Finding finding, String heading) {
    List<Section> sections = new ArrayList<>();
    sections.add(new Section(heading, facts(finding)));
    sections.add(new Section("Effect:", List.of(finding.effect())));
    addStack(sections, "Stack of the first faulty call:", finding.evidence().stack());
    addStack(sections, "Example stack of the acquire:", finding.evidence().acquireStack());
    return sections;
  }

  /** What to change. Different remedies are numbered like their findings. */
  public static List<Section> remedies(List<Finding> findings) {
    if (findings.stream().map(Finding::remedy).distinct().count() == 1) {
      return List.of(new Section("Remedy:", List.of(findings.get(0).remedy())));
    }
    return IntStream.range(0, findings.size())
        .mapToObj(
            i -> new Section("Remedy for " + (i + 1) + ":", List.of(findings.get(i).remedy())))
        .toList();
  }

  /** Its label and its summary. A number of objects is in the summary already. */
  public static String headline(Finding finding) {
    String times = finding.kind().countsObjects() ? "" : " (" + finding.howOften() + ")";
    return finding.severity().id() + ": " + finding.kindId() + ": " + finding.summary() + times;
  }

  /** Such as {@code error: double-release, 3 times}. */
  static String label(Finding finding) {
    return finding.severity().id() + ": " + finding.kindId() + ", " + finding.howOften();
  }

  private static List<String> facts(Finding finding) {
    List<String> facts = new ArrayList<>();
    for (Place place : finding.places()) {
      facts.add(place.label() + " " + place.where());
    }
    Finding.Evidence evidence = finding.evidence();
    if (evidence.threadName() != null) {
      String other = evidence.otherThreadName();
      facts.add("on thread " + evidence.threadName() + (other == null ? "" : ", with " + other));
    }
    if (evidence.staleValue() != null) {
      facts.add("field " + evidence.field() + evidence.values());
    }
    facts.addAll(evidence.memoryLines());
    return facts;
  }

  private static void addStack(List<Section> sections, String heading, Stack stack) {
    if (!stack.frames().isEmpty()) {
      sections.add(new Section(heading, stack.folded().stream().map(Stack.Row::text).toList()));
    }
  }
}
