package dev.lifeguard.agent.ledger.strict;

import org.jspecify.annotations.Nullable;

/** The values that an object and its parts had when they were new, by cell. */
final class InitialValues {
  final ShadowLayout layout;
  final long[] bits;
  final @Nullable ValueLabel[] labels;
  private final @Nullable InitialValues @Nullable [] parts;

  /** The game made the object and gave it to the pool, so it may have been used first. */
  final boolean possiblyUsed;

  InitialValues(ShadowLayout layout, Object object, boolean possiblyUsed) {
    this(layout, object, possiblyUsed, true);
  }

  private InitialValues(
      ShadowLayout layout, Object object, boolean possiblyUsed, boolean withParts) {
    this.layout = layout;
    this.possiblyUsed = possiblyUsed;
    bits = new long[layout.fields.length];
    labels = new ValueLabel[bits.length];
    @Nullable InitialValues[] found = null;
    for (int cell = ShadowEncoding.OTHER; cell < bits.length; cell++) {
      FieldReader field = layout.fields[cell];
      if (field != null) {
        bits[cell] = field.bits(object);
        labels[cell] = field.label(object);
      }
      Object part = withParts ? layout.partIn(cell, object) : null;
      if (part != null) {
        found = found == null ? new InitialValues[bits.length] : found;
        found[cell] =
            new InitialValues(ShadowLayout.of(part.getClass()), part, possiblyUsed, false);
      }
    }
    parts = found;
  }

  @Nullable InitialValues partIn(int cell) {
    return parts == null ? null : parts[cell];
  }

  /** Zero and null are likelier to be fresh than what a possibly used object held. */
  boolean differsFrom(Object object, int cell, FieldReader field) {
    return field.differs(object, bits[cell], labels[cell])
        && !(possiblyUsed && field.bits(object) == 0);
  }

  /** Whether one record can serve both, as it does for most objects of a class. */
  boolean sameAs(@Nullable InitialValues other) {
    if (other == null || other.layout != layout) {
      return false;
    }
    for (int cell = ShadowEncoding.OTHER; cell < bits.length; cell++) {
      InitialValues part = partIn(cell);
      if (part == null ? bits[cell] != other.bits[cell] : !part.sameAs(other.partIn(cell))) {
        return false;
      }
    }
    return true;
  }
}
