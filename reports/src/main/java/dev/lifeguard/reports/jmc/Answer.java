package dev.lifeguard.reports.jmc;

/** What a rule says, in plain text. */
record Answer(Grade grade, String summary, String explanation, String solution) {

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
}
