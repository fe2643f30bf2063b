package dev.lifeguard.agent.ledger.strict;

import org.jspecify.annotations.Nullable;

/**
 * Describes the object in a field for a finding's text, without keeping it alive. Text may be a
 * password or a token, so only its length is kept.
 *
 * @param type the binary name of its class
 * @param constant the name of an enum constant, or the value of a box; otherwise null
 * @param length the number of characters in a string, a builder or a char array; otherwise -1
 * @param hash the hash code of a string or a box, by which an equal one is recognised; never shown
 */
public record ValueLabel(
    String type, @Nullable String constant, boolean box, int length, int hash) {
  public static ValueLabel of(Object value) {
    if (value instanceof Enum<?> constant) {
      return new ValueLabel(constant.getDeclaringClass().getName(), constant.name(), false, -1, 0);
    }
    String type = value.getClass().getName();
    if (value instanceof String text) {
      return new ValueLabel(type, null, false, text.length(), text.hashCode());
    } else if (value instanceof StringBuilder text) {
      return new ValueLabel(type, null, false, text.length(), 0);
    } else if (value instanceof char[] text) {
      return new ValueLabel(type, null, false, text.length, 0);
    }
    return FieldReader.isPlain(value)
        ? new ValueLabel(type, value.toString(), true, -1, value.hashCode())
        : new ValueLabel(type, null, false, -1, 0);
  }
}
