package dev.lifeguard.reports.reading;

/** A recording from which no report can be made. The message is one line for the user. */
public final class UnreadableRecording extends Exception {
  private static final long serialVersionUID = 1;

  /** The problem continues a sentence that starts with the recording's name. */
  public UnreadableRecording(String source, String problem) {
    super(source + " " + problem);
  }
}
