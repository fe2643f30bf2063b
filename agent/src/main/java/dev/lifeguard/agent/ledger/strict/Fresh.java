package dev.lifeguard.agent.ledger.strict;

import org.jspecify.annotations.Nullable;

/** The values that an object and its parts had when they were new, by cell. */
final class Fresh {
  final Layout layout;
  final long[] bits;
  final @Nullable Object[] labels;
  private final @Nullable Fresh @Nullable [] parts;

  /** The game made the object and gave it to the pool, so it may have been used first. */
  final boolean standIn;

  Fresh(Layout layout, Object object, boolean standIn) {
    this(layout, object, standIn, true);
  }

  private Fresh(Layout layout, Object object, boolean standIn, boolean withParts) {
    this.layout = layout;
    this.standIn = standIn;
    bits = new long[layout.fields.length];
    labels = new Object[bits.length];
    @Nullable Fresh[] found = null;
    for (int cell = Cells.OTHER; cell < bits.length; cell++) {
      Field field = layout.fields[cell];
      if (field != null) {
        bits[cell] = field.bits(object);
        labels[cell] = field.label(object);
      }
      Object part = withParts ? layout.partIn(cell, object) : null;
      if (part != null) {
        found = found == null ? new Fresh[bits.length] : found;
        found[cell] = new Fresh(Layout.of(part.getClass()), part, standIn, false);
      }
    }
    parts = found;
  }

  @Nullable Fresh partIn(int cell) {
    return parts == null ? null : parts[cell];
  }

  /** Zero and null are likelier to be fresh than what a stand-in held. */
  boolean differsFrom(Object object, int cell, Field field) {
    return field.differs(object, bits[cell], labels[cell]) && !(standIn && field.bits(object) == 0);
  }

  /** Whether one record can serve both, as it does for most objects of a class. */
  boolean sameAs(@Nullable Fresh other) {
    if (other == null || other.layout != layout) {
      return false;
    }
    for (int cell = Cells.OTHER; cell < bits.length; cell++) {
      Fresh part = partIn(cell);
      if (part == null ? bits[cell] != other.bits[cell] : !part.sameAs(other.partIn(cell))) {
        return false;
      }
    }
    return true;
  }
}
