package dev.lifeguard.reports.jmc;

import java.util.List;

/** A heading, which may be empty, and a list below it. */
public record Section(String heading, List<String> items) {

  /** One section for each sentence, since the headless report joins a list's items with commas. */
  public static List<Section> ofSentences(List<String> sentences) {
    return sentences.stream()
        .filter(sentence -> !sentence.isEmpty())
        .map(sentence -> new Section("", List.of(sentence)))
        .toList();
  }
}
