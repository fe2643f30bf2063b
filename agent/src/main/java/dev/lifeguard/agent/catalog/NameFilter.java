package dev.lifeguard.agent.catalog;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import org.objectweb.asm.ClassReader;

/** A set of names that is asked about a class file's raw text. A yes may be wrong; a no is not. */
public final class NameFilter {
  private static final int BITS = 15;

  private final boolean[] marks = new boolean[1 << BITS];

  void add(String name) {
    ByteArrayOutputStream constant = new ByteArrayOutputStream();
    try {
      // Class files have their own variant of UTF-8, which this writes.
      new DataOutputStream(constant).writeUTF(name);
    } catch (IOException tooLongForAnyClassFile) {
      return;
    }
    byte[] text = constant.toByteArray();
    int length = text.length - 2;
    if (length > 0) {
      marks[slot(length, text[2], text[2 + length / 2], text[1 + length])] = true;
    }
  }

  /** {@code text} is the offset of a UTF-8 constant. */
  public boolean mayHave(ClassReader reader, int text) {
    int length = reader.readUnsignedShort(text);
    int first = text + 2;
    return marks[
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
