package dev.lifeguard.agent.record.file;

import java.nio.ByteBuffer;

/** Reads and writes JFR's varints: seven bits a byte, low bits first; a ninth byte has eight. */
final class VarInt {
  static final int MAX_BYTES = 9;

  private VarInt() {}

  static long read(ByteBuffer buffer) {
    long value = 0;
    for (int i = 0; i < MAX_BYTES - 1; i++) {
      byte b = buffer.get();
      value |= (b & 0x7fL) << (7 * i);
      if (b >= 0) {
        return value;
      }
    }
    return value | (buffer.get() & 0xffL) << (7 * (MAX_BYTES - 1));
  }

  static void write(ByteBuffer buffer, long value) {
    int last = lengthOf(value) - 1;
    for (int i = 0; i < last; i++) {
      buffer.put((byte) (value >>> (7 * i) | 0x80));
    }
    buffer.put((byte) (value >>> (7 * last)));
  }

  static int lengthOf(long value) {
    return Math.min(MAX_BYTES, (Long.SIZE - Long.numberOfLeadingZeros(value | 1) + 6) / 7);
  }
}
