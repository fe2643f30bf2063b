package dev.lifeguard.agent.discover;

import org.objectweb.asm.ClassReader;

/** Computes offsets in a class file's raw bytes, for code that cannot afford to decode them. */
public final class ClassFileOffsets {
  public static final int CLASS_TAG = 7;
  public static final int STRING_TAG = 8;
  public static final int FIELD_TAG = 9;
  public static final int METHOD_TAG = 10;
  public static final int INTERFACE_METHOD_TAG = 11;
  public static final int NAME_AND_TYPE_TAG = 12;

  private ClassFileOffsets() {}

  /** The tag of a constant, or 0 for the empty index after a long or a double. */
  public static int tag(ClassReader reader, int index) {
    int offset = reader.getItem(index);
    return offset == 0 ? 0 : reader.readByte(offset - 1);
  }

  /** The offset of the constant whose index is at this offset. */
  public static int follow(ClassReader reader, int offset) {
    return reader.getItem(reader.readUnsignedShort(offset));
  }

  /** Where the first field starts. The count of fields comes just before it. */
  public static int fields(ClassReader reader) {
    return reader.header + 10 + 2 * reader.readUnsignedShort(reader.header + 6);
  }

  /** Where the first method starts. The count of methods comes just before it. */
  public static int methods(ClassReader reader) {
    int offset = fields(reader);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      offset = nextMember(reader, offset);
    }
    return offset + 2;
  }

  public static int nextMember(ClassReader reader, int member) {
    int offset = member + 8;
    for (int left = reader.readUnsignedShort(member + 6); left > 0; left--) {
      offset += 6 + reader.readInt(offset + 2);
    }
    return offset;
  }
}
