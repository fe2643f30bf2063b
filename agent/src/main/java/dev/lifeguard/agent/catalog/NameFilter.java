package dev.lifeguard.agent.catalog;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.objectweb.asm.ClassReader;

/** A Bloom filter of names that tests a class file's UTF-8 constants without decoding them. */
public final class NameFilter {
  private static final int BITS = 15;

  private final boolean[] bits = new boolean[1 << BITS];

  void add(String name) {
    ByteArrayOutputStream constant = new ByteArrayOutputStream();
    try {
      // Class files have their own variant of UTF-8, which this writes.
      new DataOutputStream(constant).writeUTF(name);
    } catch (IOException tooLongForAnyClassFile) {
      return;
    }
    byte[] utf8 = constant.toByteArray();
    int length = utf8.length - 2;
    if (length > 0) {
      bits[slot(length, utf8[2], utf8[2 + length / 2], utf8[1 + length])] = true;
    }
  }

  /** {@code utf8} is the offset of a UTF-8 constant. */
  public boolean mayHave(ClassReader reader, int utf8) {
    int length = reader.readUnsignedShort(utf8);
    int first = utf8 + 2;
    return bits[
        slot(
            length,
            reader.readByte(first),
            reader.readByte(first + length / 2),
            reader.readByte(first + length - 1))];
  }

  private static int slot(int length, int first, int middle, int last) {
    int sample = length << 24 | (first & 0xff) << 16 | (middle & 0xff) << 8 | (last & 0xff);
    return (sample * 0x9e3779b9) >>> (Integer.SIZE - BITS);
  }
}
