package dev.lifeguard.reports.jfr;

import dev.lifeguard.reports.reading.EventFields;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The events of one chunk that a report needs. They are kept as bytes and decoded as they are asked
 * for, because their strings may come later in the chunk.
 */
final class Chunk implements Iterable<EventFields> {
  static final long CONSTANTS_TYPE_ID = 1;

  @SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves this class.
  private record Encoded(Type type, byte[] body) {}

  private final FileWindow file;
  private final ChunkHeader header;
  private final long end;
  private final List<Encoded> events = new ArrayList<>();
  private final Constants constants = new Constants();
  private Map<Long, Type> types;
  private @Nullable String damage;

  /** The types of the chunk before serve if this one's own were lost. */
  Chunk(FileWindow file, ChunkHeader header, long end, Map<Long, Type> earlierTypes)
      throws IOException {
    this.file = file;
    this.header = header;
    this.end = end;
    this.types = earlierTypes;
    try {
      readTypes(header.start() + header.metadataOffset());
    } catch (CorruptRecordingException lost) {
      note(lost);
      salvageTypes();
    }
    try {
      collect();
    } catch (CorruptRecordingException unframed) {
      note(unframed);
    }
  }

  Map<Long, Type> types() {
    return types;
  }

  /** The first thing that was wrong, or null. Complete once the events have been gone through. */
  @Nullable String damage() {
    return damage;
  }

  @Override
  public Iterator<EventFields> iterator() {
    return events.stream().map(this::decode).filter(Objects::nonNull).iterator();
  }

  private @Nullable EventFields decode(Encoded event) {
    try {
      return new DecodedEvent(event.type(), event.body(), constants, header);
    } catch (CorruptRecordingException undecodable) {
      note(undecodable);
      return null;
    }
  }

  private void readTypes(long position) throws IOException, CorruptRecordingException {
    if (position < firstEvent()
        || position >= end
        || file.event(position, end) != Metadata.TYPE_ID) {
      throw new CorruptRecordingException("its list of types is missing");
    }
    types = Metadata.read(file.eventBody());
  }

  /** The header points to the last metadata event, but a flush may have written an earlier one. */
  private void salvageTypes() throws IOException {
    try {
      for (long position = firstEvent(); position < end; position = file.eventEnd()) {
        if (file.event(position, end) == Metadata.TYPE_ID) {
          readTypes(position);
        }
      }
    } catch (CorruptRecordingException unframed) {
      note(unframed);
    }
  }

  private void collect() throws IOException, CorruptRecordingException {
    List<Type> wanted = new ArrayList<>();
    for (Type type : types.values()) {
      if (EventFields.TYPES.contains(type.name)) {
        wanted.add(type);
      }
    }
    long[] wantedIds = new long[wanted.size()];
    for (int i = 0; i < wantedIds.length; i++) {
      wantedIds[i] = wanted.get(i).id;
    }
    for (long position = firstEvent(); position < end; position = file.eventEnd()) {
      long typeId = file.event(position, end);
      if (typeId == CONSTANTS_TYPE_ID) {
        collectConstants(new Bytes(file.eventBody()));
      }
      for (int i = 0; i < wantedIds.length; i++) {
        if (typeId == wantedIds[i]) {
          events.add(new Encoded(wanted.get(i), file.eventBody()));
        }
      }
    }
  }

  private void collectConstants(Bytes bytes) {
    try {
      constants.add(bytes, types);
    } catch (CorruptRecordingException undecodable) {
      note(undecodable);
    }
  }

  private long firstEvent() {
    return header.start() + ChunkHeader.SIZE;
  }

  private void note(CorruptRecordingException found) {
    if (damage == null) {
      damage = found.getMessage();
    }
  }
}
