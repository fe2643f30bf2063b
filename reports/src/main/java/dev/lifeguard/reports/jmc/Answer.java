package dev.lifeguard.reports.jmc;

import java.util.List;

/** What a rule says, in plain text. */
record Answer(Grade grade, String summary, List<Section> explanation, List<Section> solution) {

  /** Mission Control has no severity above a warning, so an error differs only in its score. */
  enum Grade {
    ERROR(100),
    WARNING(75),
    INFO(25),
    OK(0),
    NOT_CHECKED(-1);

    final int score;

    Grade(int score) {
      this.score = score;
    }
  }

  Answer(Grade grade, String summary) {
    this(grade, summary, List.of(), List.of());
  }
}
