package dev.lifeguard.reports.jfr;

/** Bytes that are not what the file format says they should be. */
final class CorruptRecordingException extends Exception {
  private static final long serialVersionUID = 1;

  CorruptRecordingException(String what) {
    super(what, null, false, false);
  }
}
