package dev.lifeguard.agent.discover;

import static dev.lifeguard.agent.discover.ClassFileOffsets.CLASS_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.FIELD_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.INTERFACE_METHOD_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.METHOD_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.fields;
import static dev.lifeguard.agent.discover.ClassFileOffsets.methods;
import static dev.lifeguard.agent.discover.ClassFileOffsets.nextMember;
import static dev.lifeguard.agent.discover.ClassFileOffsets.tag;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Rejects, from the raw bytes, every class with no method that could take an object out of a store
 * and return it. Code is searched without being decoded: an operand that looks like an opcode can
 * only let a class through to the real analysis.
 */
final class CandidatePrefilter {
  private static final int RETURN_THIS = 0x2a00 | Opcodes.ARETURN;

  /** In bytes of code. One that logs, locks and fills in the object is well below it. */
  private static final int LONGEST_ACQUIRE = 600;

  // What a constant stands for, and what a method's code was seen to do.
  private static final int TAKE = 1;
  private static final int ARRAY = 2;
  private static final int LINK = 4;
  private static final int STEP = 8;
  private static final int RELINK = 16;
  private static final int LOAD = 32;

  private final ClassReader reader;
  private final byte[] marks;
  private final char[] buffer;

  private CandidatePrefilter(ClassReader reader) {
    this.reader = reader;
    marks = new byte[reader.getItemCount()];
    buffer = new char[reader.getMaxStringLength()];
  }

  /** The names of the methods that are worth analysing; nearly always none. */
  static List<String> candidates(ClassReader reader) {
    if ((reader.getAccess() & Opcodes.ACC_INTERFACE) != 0) {
      return List.of();
    }
    CandidatePrefilter prefilter = new CandidatePrefilter(reader);
    return prefilter.markConstants() ? prefilter.searchMethods() : List.of();
  }

  /** Whether this is a Kotlin class with a companion and with other static objects. */
  static boolean hasCompanionWithState(ClassReader reader) {
    int offset = fields(reader);
    boolean companion = false;
    boolean state = false;
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      if ((reader.readUnsignedShort(offset) & Opcodes.ACC_STATIC) != 0) {
        int name = reader.getItem(reader.readUnsignedShort(offset + 2));
        int type = reader.getItem(reader.readUnsignedShort(offset + 4));
        if (utf8Equals(reader, name, "Companion")) {
          companion = true;
        } else {
          state |=
              reader.readUnsignedShort(type) > 1 && !utf8Equals(reader, type, "Ljava/lang/String;");
        }
      }
      offset = nextMember(reader, offset);
    }
    return companion && state;
  }

  /** Whether a method that returns an object is named like {@code recycle} or {@code obtain}. */
  static boolean hasRecyclingMethod(ClassReader reader) {
    int offset = methods(reader);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      int name = ClassFileOffsets.follow(reader, offset + 2);
      if ((startsWith(reader, name, "recycle")
              || startsWith(reader, name, "reuse")
              || startsWith(reader, name, "obtain"))
          && returnsAnObject(reader, ClassFileOffsets.follow(reader, offset + 4))) {
        return true;
      }
      offset = nextMember(reader, offset);
    }
    return false;
  }

  /** Whether a static {@code obtain} or {@code acquire} returns an object of the class itself. */
  static boolean hasStaticAcquireOfItself(ClassReader reader) {
    int offset = methods(reader);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      int name = ClassFileOffsets.follow(reader, offset + 2);
      if ((reader.readUnsignedShort(offset) & Opcodes.ACC_STATIC) != 0
          && (startsWith(reader, name, "obtain") || startsWith(reader, name, "acquire"))
          && reader
              .readUTF8(offset + 4, new char[reader.getMaxStringLength()])
              .endsWith(")L" + reader.getClassName() + ';')) {
        return true;
      }
      offset = nextMember(reader, offset);
    }
    return false;
  }

  /** Whether the class uses a field of this name, of whichever class. */
  static boolean usesField(ClassReader reader, String name) {
    CandidatePrefilter prefilter = new CandidatePrefilter(reader);
    for (int index = 1; index < reader.getItemCount(); index++) {
      int item = reader.getItem(index);
      if (tag(reader, index) == FIELD_TAG
          && name.equals(reader.readUTF8(prefilter.follow(item + 2), prefilter.buffer))) {
        return true;
      }
    }
    return false;
  }

  private boolean markConstants() {
    int all = 0;
    for (int index = 1; index < marks.length; index++) {
      int item = reader.getItem(index);
      int tag = tag(reader, index);
      if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
        int nameAndType = follow(item + 2);
        int mark = tag == FIELD_TAG ? markField(item, nameAndType) : markMethod(item, nameAndType);
        marks[index] = (byte) mark;
        all |= mark;
      }
    }
    return (all & (TAKE | ARRAY | LINK)) != 0;
  }

  private int markField(int item, int nameAndType) {
    int type = follow(nameAndType + 2);
    int first = reader.readByte(type + 2);
    if (first == '[') {
      int second = reader.readByte(type + 3);
      return second == 'L' || second == '[' ? ARRAY : 0;
    }
    if (first != 'L') {
      return first == 'I' ? STEP : 0;
    }
    int owner = follow(follow(item));
    int length = reader.readUnsignedShort(owner);
    if (reader.readUnsignedShort(type) != length + 2) {
      return RELINK;
    }
    while (length > 0
        && reader.readByte(owner + 1 + length) == reader.readByte(type + 2 + length)) {
      length--;
    }
    return length == 0 ? LINK | RELINK : RELINK;
  }

  private int markMethod(int item, int nameAndType) {
    // Checking the first letters of CollectionMethodNames.TAKES avoids decoding most names.
    int start = reader.readUnsignedShort(follow(nameAndType) + 2);
    if (start == ('a' << 8 | 'c')
        && reader.readUTF8(nameAndType, buffer).startsWith("access$set")) {
      // This is how a Kotlin companion moves the head of a list.
      return LINK | RELINK;
    }
    boolean possible =
        start == ('r' << 8 | 'e')
            ? reader.readByte(follow(nameAndType) + 4) == 'm'
            : start == ('p' << 8 | 'o')
                || start == ('p' << 8 | 'u')
                || start == ('t' << 8 | 'a')
                || start == ('d' << 8 | 'e');
    return possible
            && CollectionMethodNames.takes(reader.readUTF8(nameAndType, buffer))
            && !reader.readClass(item, buffer).endsWith("Map")
        ? TAKE
        : 0;
  }

  private List<String> searchMethods() {
    int offset = methods(reader);
    List<String> candidates = new ArrayList<>(0);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      if (returnsAnObject(reader, follow(offset + 4)) && mayTake(offset)) {
        candidates.add(reader.readUTF8(offset + 2, buffer));
      }
      offset = nextMember(reader, offset);
    }
    return candidates;
  }

  private static boolean returnsAnObject(ClassReader reader, int descriptor) {
    int last = descriptor + 1 + reader.readUnsignedShort(descriptor);
    return reader.readByte(last) == ';' || reader.readByte(last - 1) == '[';
  }

  private boolean mayTake(int method) {
    int attribute = method + 8;
    for (int left = reader.readUnsignedShort(method + 6); left > 0; left--) {
      if (utf8Equals(reader, follow(attribute), "Code")) {
        int start = attribute + 14;
        int end = start + reader.readInt(attribute + 10);
        int seen = end - start > LONGEST_ACQUIRE ? 0 : marksIn(start, end);
        boolean fromCollection = (seen & TAKE) != 0;
        if (!fromCollection
            && (~seen & (ARRAY | LOAD | STEP)) != 0
            && (~seen & (LINK | RELINK)) != 0) {
          return false;
        }
        String descriptor = reader.readUTF8(method + 4, buffer);
        boolean helper = (reader.readUnsignedShort(method) & Opcodes.ACC_PRIVATE) != 0;
        String result = descriptor.substring(descriptor.indexOf(')') + 1);
        boolean fluent =
            reader.readUnsignedShort(end - 2) == RETURN_THIS
                && (reader.readUnsignedShort(method) & Opcodes.ACC_STATIC) == 0;
        return !fluent
            && CollectionMethodNames.isPoolable(result)
            && (helper
                || PoolNames.isOnlyAPool(reader.getClassName())
                || mayCreate(start, end, result, fromCollection));
      }
      attribute += 6 + reader.readInt(attribute + 2);
    }
    return false;
  }

  private int marksIn(int start, int end) {
    int seen = 0;
    for (int at = start; at < end - 1; at++) {
      int opcode = reader.readByte(at);
      if (opcode == Opcodes.AALOAD) {
        seen |= LOAD;
      } else if (opcode == Opcodes.ACONST_NULL && reader.readByte(at + 1) == Opcodes.AASTORE) {
        seen |= STEP;
      } else if (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.INVOKEINTERFACE) {
        int index = reader.readUnsignedShort(at + 1);
        int relevant =
            switch (opcode) {
              case Opcodes.GETSTATIC -> ARRAY;
              case Opcodes.GETFIELD -> ARRAY | LINK;
              case Opcodes.PUTSTATIC, Opcodes.PUTFIELD -> STEP | RELINK;
              default -> TAKE | LINK | RELINK;
            };
        seen |= index < marks.length ? marks[index] & relevant : 0;
      }
    }
    return seen;
  }

  private boolean mayCreate(int start, int end, String result, boolean mayRefill) {
    for (int at = start; at < end - 2; at++) {
      int opcode = reader.readByte(at);
      if (opcode == Opcodes.NEWARRAY || opcode == Opcodes.ANEWARRAY) {
        return true;
      }
      int index = reader.readUnsignedShort(at + 1);
      int item = index < marks.length ? reader.getItem(index) : 0;
      int tag = item == 0 ? 0 : tag(reader, index);
      if (opcode == Opcodes.NEW && tag == CLASS_TAG) {
        String made = reader.readUTF8(item, buffer);
        boolean forMessage =
            made.endsWith("Exception") || made.endsWith("Error") || made.contains("/StringBu");
        if (!forMessage || result.contains(made)) {
          return true;
        }
      } else if (opcode >= Opcodes.INVOKEVIRTUAL
          && opcode <= Opcodes.INVOKEINTERFACE
          && (tag == METHOD_TAG || tag == INTERFACE_METHOD_TAG)
          && (mayRefill || returnsAnObject(reader, follow(follow(item + 2) + 2)))) {
        String owner = reader.readClass(item, buffer);
        if (owner.equals(reader.getClassName())
            || CollectionMethodNames.makes(owner, reader.readUTF8(follow(item + 2), buffer))) {
          return true;
        }
      }
    }
    return false;
  }

  private int follow(int offset) {
    return ClassFileOffsets.follow(reader, offset);
  }

  private static boolean utf8Equals(ClassReader reader, int utf8, String expected) {
    return reader.readUnsignedShort(utf8) == expected.length()
        && startsWith(reader, utf8, expected);
  }

  private static boolean startsWith(ClassReader reader, int utf8, String expected) {
    boolean same = reader.readUnsignedShort(utf8) >= expected.length();
    for (int i = 0; same && i < expected.length(); i++) {
      same = reader.readByte(utf8 + 2 + i) == expected.charAt(i);
    }
    return same;
  }
}
