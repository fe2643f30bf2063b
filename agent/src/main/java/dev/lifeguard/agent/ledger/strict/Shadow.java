package dev.lifeguard.agent.ledger.strict;

import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.CALLER;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.INHERITED;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.NEEDS_CHECK;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.OTHER;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.STATE;
import static dev.lifeguard.agent.ledger.strict.ShadowEncoding.WRITER;

import dev.lifeguard.agent.ledger.base.WeakIdentityKey;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Records who last wrote each field of one pooled object, or of one of its parts. */
final class Shadow extends WeakIdentityKey {
  final ShadowLayout layout;
  final int[] cells;

  /** For probes that cannot find it in the object. */
  long summary;

  /**
   * The lifecycle of the object, or of the one that it is a part of. Null if it is a part no
   * longer.
   */
  @Nullable ObjectLifecycle lifecycle;

  /** For a part, the cell of its owner's that holds it; otherwise 0. */
  int heldIn;

  /** The owner's next part. */
  @Nullable Shadow next;

  /** What each stale field held when its new user got it. */
  private long @Nullable [] inherited;

  Shadow(Object object, ShadowLayout layout) {
    super(object);
    this.layout = layout;
    cells = new int[layout.fields.length];
  }

  /** All that has been written so far is the leaving user's; what follows is the reset's. */
  void beginReset() {
    cells[STATE] = 0;
    for (int cell = OTHER; cell < cells.length; cell++) {
      int writer = cells[cell] & WRITER;
      cells[cell] = writer == 0 ? 0 : writer | INHERITED;
    }
    publish();
  }

  void markIdle() {
    cells[STATE] = NEEDS_CHECK;
    for (int cell = OTHER; cell < cells.length; cell++) {
      boolean leftAlone = (cells[cell] & INHERITED) != 0;
      cells[cell] =
          NEEDS_CHECK | (leftAlone ? cells[cell] : cells[cell] == 0 ? 0 : ShadowEncoding.RESET);
    }
    publish();
  }

  /** Leaves {@code NEEDS_CHECK} only on the fields that still hold the last user's value. */
  void markInUse(@Nullable InitialValues initial, boolean watchWrites) {
    Object object = get();
    boolean comparable = initial != null && initial.layout == layout;
    cells[STATE] = watchWrites ? NEEDS_CHECK : 0;
    cells[CALLER] = 0;
    for (int cell = OTHER; cell < cells.length; cell++) {
      FieldReader field = layout.fields[cell];
      if ((cells[cell] & INHERITED) != 0
          && comparable
          && initial != null
          && field != null
          && object != null
          && initial.differsFrom(object, cell, field)
          && !isKept(ProbeSite.of(cells[cell] & WRITER), object)) {
        cells[cell] |= NEEDS_CHECK;
        inherited = inherited == null ? new long[cells.length] : inherited;
        inherited[cell] = field.bits(object);
      } else {
        cells[cell] = (cells[cell] & INHERITED) == 0 ? cells[cell] & WRITER : 0;
      }
    }
    publish();
  }

  /** A lazy initialisation whose guard the reset clears runs for each user, so nothing is kept. */
  private boolean isKept(ProbeSite writer, Object object) {
    String guardName = writer.lazyGuard();
    if (guardName == null) {
      return writer.isKept();
    }
    FieldReader guard = layout.fields[layout.cellOf(guardName)];
    return guard == null || guard.bits(object) != 0;
  }

  void stopWatchingWrites() {
    cells[STATE] = 0;
    publish();
  }

  /** Brings the summary in the object up to date. */
  void publish() {
    summary = ShadowEncoding.summary(cells);
    layout.publish(get(), cells, summary);
  }

  /** False if reflection, native code or a method that was not woven has written the field. */
  boolean stillInherits(int cell, FieldReader field, Object object) {
    return inherited != null && field.stillHolds(object, inherited[cell]);
  }

  void detachFromOwner() {
    lifecycle = null;
    reset();
  }

  void reset() {
    Arrays.fill(cells, 0);
    publish();
  }
}
