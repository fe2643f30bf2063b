package dev.lifeguard.agent.ledger.strict;

/**
 * The form of the int array that shadows one object. A field's cell holds the id of the access that
 * wrote it, or 0 if no user has. Each probe tests one sign bit, which is all that it needs to know.
 */
public final class Cells {
  /** The field that the weaver adds to hold the array. */
  public static final String FIELD = "lifeguard$cells";

  /** Has {@link #ALARM} while writes and calls must be looked into. */
  static final int STATE = 0;

  /** The id of the game's call into a library that is in progress on the object, or 0. */
  static final int CALLER = 1;

  /** Stands for the size of a JDK collection, and for any field that is not known. */
  static final int OTHER = 2;

  /** A read must be looked into: the object is idle, or the field is stale. */
  static final int ALARM = 1 << 31;

  /** It was written before the last release. */
  static final int INHERITED = 1 << 30;

  static final int WRITER = INHERITED - 1;

  private Cells() {}
}
