package dev.lifeguard.reports.jfr;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A type that a chunk's metadata declares: an event, a structure or a primitive. */
final class Type {
  /** Real types nest three deep; only a damaged one can hold itself. */
  private static final int MAX_DEPTH = 16;

  /**
   * A field of a type.
   *
   * @param pooled the value is a key into a constant pool
   * @param timeUnit such as {@code TICKS}; empty if it is no time
   * @param timestamp it is a point in time, not a span
   */
  record Field(
      String name, Type type, boolean array, boolean pooled, String timeUnit, boolean timestamp) {

    void skip(Bytes bytes, int depth) throws CorruptRecordingException {
      for (int left = array ? bytes.count() : 1; left > 0; left--) {
        if (pooled) {
          bytes.varint();
        } else {
          type.skip(bytes, depth);
        }
      }
    }
  }

  /** How a value is laid out. */
  enum Encoding {
    BYTE,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    STRING,
    FIELDS
  }

  final long id;
  final String name;
  final Encoding encoding;
  final List<Field> fields = new ArrayList<>();
  private final Map<String, Integer> indexes = new HashMap<>();

  Type(long id, String name) {
    this.id = id;
    this.name = name;
    this.encoding =
        switch (name) {
          case "boolean", "byte" -> Encoding.BYTE;
          case "char", "short", "int" -> Encoding.INT;
          case "long" -> Encoding.LONG;
          case "float" -> Encoding.FLOAT;
          case "double" -> Encoding.DOUBLE;
          case "java.lang.String" -> Encoding.STRING;
          default -> Encoding.FIELDS;
        };
  }

  void add(Field field) {
    indexes.put(field.name(), fields.size());
    fields.add(field);
  }

  /** The field's index, or -1. */
  int indexOf(String field) {
    return indexes.getOrDefault(field, -1);
  }

  /** Takes at least one byte, so no declaration can make a reader spin. */
  void skip(Bytes bytes, int depth) throws CorruptRecordingException {
    switch (encoding) {
      case BYTE -> bytes.skip(1);
      case INT, LONG -> bytes.varint();
      case FLOAT -> bytes.skip(Float.BYTES);
      case DOUBLE -> bytes.skip(Double.BYTES);
      case STRING -> bytes.skipString();
      case FIELDS -> {
        if (depth > MAX_DEPTH || fields.isEmpty()) {
          throw new CorruptRecordingException("a type has no end");
        }
        for (int i = 0; i < fields.size(); i++) {
          fields.get(i).skip(bytes, depth + 1);
        }
      }
    }
  }
}
