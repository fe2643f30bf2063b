package dev.lifeguard.reports.jfr;

import dev.lifeguard.reports.reading.AllocationSample;
import dev.lifeguard.reports.reading.EventFields;
import org.jspecify.annotations.Nullable;

/** An event's numbers and strings. A reference to a constant is resolved only when asked for. */
final class DecodedEvent implements EventFields {
  private final Type type;
  private final ChunkHeader clock;
  private final Constants constants;
  private final long[] numbers;
  private final @Nullable String[] strings;

  DecodedEvent(Type type, byte[] body, Constants constants, ChunkHeader clock)
      throws CorruptRecordingException {
    this.type = type;
    this.clock = clock;
    this.constants = constants;
    numbers = new long[type.fields.size()];
    strings = new String[numbers.length];
    Bytes bytes = new Bytes(body);
    for (int i = 0; i < numbers.length; i++) {
      Type.Field field = type.fields.get(i);
      Type.Encoding encoding = field.pooled() ? Type.Encoding.LONG : field.type().encoding;
      switch (field.array() ? Type.Encoding.FIELDS : encoding) {
        case BYTE -> numbers[i] = bytes.next();
        case INT -> numbers[i] = (int) bytes.varint();
        case LONG -> numbers[i] = bytes.varint();
        case DOUBLE -> numbers[i] = (long) bytes.rawDouble();
        case STRING -> strings[i] = bytes.string(constants.strings);
        default -> field.skip(bytes, 0);
      }
    }
  }

  @Override
  public String type() {
    return type.name;
  }

  @Override
  public @Nullable String text(String field) {
    int index = type.indexOf(field);
    if (index < 0) {
      return null;
    }
    if (type.fields.get(index).pooled()) {
      return pooledName(index);
    }
    boolean isString = type.fields.get(index).type().encoding == Type.Encoding.STRING;
    return isString ? strings[index] : Long.toString(numbers[index]);
  }

  @Override
  public long number(String field) {
    int index = type.indexOf(field);
    return index < 0 ? 0 : numbers[index];
  }

  @Override
  public boolean flag(String field) {
    return number(field) != 0;
  }

  @Override
  public long nanos(String field) {
    int index = type.indexOf(field);
    if (index < 0) {
      return 0;
    }
    Type.Field declared = type.fields.get(index);
    long value = numbers[index];
    return switch (declared.timeUnit()) {
      case "TICKS" -> declared.timestamp() ? clock.epochNanos(value) : clock.nanos(value);
      case "SECONDS" -> value * 1_000_000_000;
      case "MILLISECONDS", "MILLISECONDS_SINCE_EPOCH" -> value * 1_000_000;
      case "MICROSECONDS" -> value * 1_000;
      default -> value;
    };
  }

  @Override
  public @Nullable AllocationSample allocationSample() {
    try {
      return constants.sample(number("eventThread"), number("objectClass"), number("stackTrace"));
    } catch (CorruptRecordingException undecodable) {
      return null;
    }
  }

  private @Nullable String pooledName(int index) {
    try {
      return constants.name(type.fields.get(index).type().name, numbers[index]);
    } catch (CorruptRecordingException undecodable) {
      return null;
    }
  }
}
