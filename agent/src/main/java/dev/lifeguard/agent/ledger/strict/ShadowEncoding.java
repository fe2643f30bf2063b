package dev.lifeguard.agent.ledger.strict;

import jdk.internal.vm.annotation.ForceInline;

/**
 * Defines the int array that shadows one object. Each element is a cell. A field's cell holds the
 * id of the probe that last wrote the field, or 0 if no user has, and the flags below.
 *
 * <p>The object itself holds a summary, with one bit for each cell that has {@link #NEEDS_CHECK},
 * so that a read need not load the array. A bit may be set needlessly; the cell then decides.
 */
public final class ShadowEncoding {
  /** The fields that the weaver adds for the array and its summary. */
  public static final String FIELD = "lifeguard$cells";

  public static final String SUMMARY_FIELD = "lifeguard$summary";

  /** Has {@link #NEEDS_CHECK} while writes and calls must be checked. */
  static final int STATE = 0;

  /**
   * The id of the game's call of a library's method or a setter that is in progress on the object,
   * or 0.
   */
  static final int CALLER = 1;

  /** The id of the game's last access since the object was acquired, or 0. */
  static final int LAST_USE = 2;

  /** The cell for the size of a JDK collection, and for any field that is not known. */
  static final int OTHER = 3;

  /** A read must be checked: the object is idle, or the field is stale. */
  static final int NEEDS_CHECK = 1 << 31;

  /** It was written before the last release. */
  static final int INHERITED = 1 << 30;

  /** The object is idle, and its release wrote the field. */
  static final int RESET = 1 << 29;

  /** In the {@link #STATE}: a library's use of the object has been reported since its release. */
  static final int LIBRARY_REPORTED = 1;

  /** The mask of the probe's id. */
  static final int WRITER = RESET - 1;

  /** The bit that every summary has, so that it differs from that of an object with no shadow. */
  static final long SHADOWED = 1;

  /** The cells from this one on share a bit. */
  private static final int LAST_BIT = Long.SIZE - 2;

  private ShadowEncoding() {}

  /** A bit for each field that needs a check, and the sign bit for the {@link #STATE}. */
  static long summary(int[] cells) {
    long summary = cells[STATE] < 0 ? Long.MIN_VALUE | SHADOWED : SHADOWED;
    for (int cell = OTHER; cell < cells.length; cell++) {
      summary |= cells[cell] < 0 ? bit(cell) : 0;
    }
    return summary;
  }

  @ForceInline
  static long bit(int cell) {
    return 1L << (cell < LAST_BIT ? cell : LAST_BIT);
  }

  /** The cell's bit, or 0 if it shares one. */
  @ForceInline
  static long ownBit(int cell) {
    return cell >= OTHER && cell < LAST_BIT ? 1L << cell : 0;
  }
}
