package dev.lifeguard.agent.record.file;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Blanks the texts that secretive events keep outside themselves. When a text recurs, such as the
 * command of a child process, JFR writes it once into the chunk's pool of strings, and only its
 * number into each event.
 */
final class StringPoolRedactor {
  private static final byte POOLED = 2;
  private static final byte CHARACTERS = 4;

  private final long stringType;
  private final Set<Long> secrets = new HashSet<>();

  /** Where the chunk's pools of strings are; those before {@link #cleaned} hold no known secret. */
  private final List<Span> pools = new ArrayList<>();

  private int cleaned;

  record Span(long start, int size) {}

  StringPoolRedactor(long stringType) {
    this.stringType = stringType;
  }

  void startChunk() {
    secrets.clear();
    pools.clear();
    cleaned = 0;
  }

  /** Takes in a secretive event, which has so many numbers after its type, and then texts. */
  void sawEvent(FileChannel in, Span span, int numbers) throws IOException {
    ByteBuffer event = read(in, span);
    skipNumbers(event, 2 + numbers);
    while (event.hasRemaining()) {
      if (event.get(event.position()) != POOLED) {
        passText(event, false);
      } else if (secrets.add(VarInt.read(event.position(event.position() + 1)))) {
        cleaned = 0;
      }
    }
  }

  /** Takes in an event that holds constants, among which may be a pool of strings. */
  void sawConstants(Span span) {
    pools.add(span);
  }

  /** Blanks them in the copy of the chunk, which starts at {@code base} in {@code out}. */
  void clean(FileChannel in, FileChannel out, long base) throws IOException {
    for (; !secrets.isEmpty() && cleaned < pools.size(); cleaned++) {
      ByteBuffer event = read(in, pools.get(cleaned));
      // Size, type, time, duration, distance to the last one and kind; then the number of pools.
      skipNumbers(event, 6);
      // JFR gives the strings an event of their own.
      if (VarInt.read(event) == 1 && VarInt.read(event) == stringType) {
        for (long count = VarInt.read(event); count > 0; count--) {
          passText(event, secrets.contains(VarInt.read(event)));
        }
        for (event.clear(); event.hasRemaining(); ) {
          out.write(event, base + pools.get(cleaned).start() + event.position());
        }
      }
    }
  }

  /** Moves past a text. With {@code blank}, makes it as many bytes of asterisks. */
  private static void passText(ByteBuffer event, boolean blank) {
    byte encoding = event.get();
    for (long left = encoding > POOLED ? VarInt.read(event) : 0; left > 0; left--) {
      int start = event.position();
      if (encoding == CHARACTERS) {
        VarInt.read(event);
      } else {
        event.get();
      }
      for (int i = start; blank && i < event.position(); i++) {
        event.put(i, (byte) ((i == start ? '*' : 0) | (i + 1 < event.position() ? 0x80 : 0)));
      }
    }
  }

  private static void skipNumbers(ByteBuffer event, int count) {
    for (int i = 0; i < count; i++) {
      VarInt.read(event);
    }
  }

  private static ByteBuffer read(FileChannel in, Span span) throws IOException {
    return SecretRedactor.fill(ByteBuffer.allocate(span.size()), in, span.start());
  }
}
