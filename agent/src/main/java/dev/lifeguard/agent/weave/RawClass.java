package dev.lifeguard.agent.weave;

import java.util.BitSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * A class file's references and methods, each known by an index.
 *
 * <p>The loops here run for every class that loads. They make no strings and call nothing large:
 * the JIT would compile whatever they call into them, and take a core from the starting game.
 */
final class RawClass {
  private static final int FIELD_REF = 9;
  private static final int INTERFACE_METHOD_REF = 11;
  private static final int JAVA = 'j' << 24 | 'a' << 16 | 'v' << 8 | 'a';

  private final ClassReader reader;
  private final char[] buffer;

  /** The constants that refer to a field or a method, except those in {@code java/}. */
  private final int[] references;

  private final int referenceCount;

  /** Where each method starts, and then where the last one ends. */
  private final int[] methods;

  RawClass(ClassReader reader) {
    this.reader = reader;
    buffer = new char[reader.getMaxStringLength()];
    references = new int[reader.getItemCount()];
    referenceCount = listReferences();
    methods = listMethods();
  }

  BitSet calls() {
    BitSet found = new BitSet();
    for (int i = 0; i < referenceCount; i++) {
      if (!isField(references[i])) {
        found.set(references[i]);
      }
    }
    return found;
  }

  BitSet callsWithPoolWords() {
    BitSet found = new BitSet();
    for (int i = 0; i < referenceCount; i++) {
      int reference = references[i];
      if (!isField(reference)
          && (ownerHasPoolWords(reference) || PoolWords.occurIn(reader, nameText(reference)))) {
        found.set(reference);
      }
    }
    return found;
  }

  /** The references whose owner or name may be in the filter. */
  BitSet referencesTo(NameFilter names) {
    BitSet found = new BitSet();
    for (int i = 0; i < referenceCount; i++) {
      int reference = references[i];
      if (names.mayHave(reader, nameText(reference))
          || names.mayHave(reader, ownerText(reference))) {
        found.set(reference);
      }
    }
    return found;
  }

  /** The methods whose name, or whose class's name, may be in the filter. */
  BitSet methodsIn(NameFilter names) {
    boolean all = names.mayHave(reader, follow(follow(reader.header + 2)));
    BitSet found = new BitSet();
    for (int method = 0; method < methodCount(); method++) {
      if (all || names.mayHave(reader, follow(methods[method] + 2))) {
        found.set(method);
      }
    }
    return found;
  }

  /** Looks at bytes without decoding them, so an operand may pass for an instruction. */
  BitSet methodsThatMayUse(BitSet used) {
    BitSet found = new BitSet();
    for (int method = 0; method < methodCount() && !used.isEmpty(); method++) {
      for (int at = methods[method]; at + 2 < methods[method + 1]; at++) {
        int opcode = reader.readByte(at);
        if (opcode >= Opcodes.PUTFIELD
            && opcode <= Opcodes.INVOKEINTERFACE
            && used.get(reader.readUnsignedShort(at + 1))) {
          found.set(method);
        }
      }
    }
    return found;
  }

  boolean isField(int reference) {
    return tag(reference) == FIELD_REF;
  }

  boolean isOnInterface(int reference) {
    return tag(reference) == INTERFACE_METHOD_REF;
  }

  boolean ownerHasPoolWords(int reference) {
    return PoolWords.occurIn(reader, ownerText(reference));
  }

  String owner(int reference) {
    return reader.readClass(reader.getItem(reference), buffer);
  }

  String name(int reference) {
    return reader.readUTF8(nameAndType(reference), buffer);
  }

  String descriptor(int reference) {
    return reader.readUTF8(nameAndType(reference) + 2, buffer);
  }

  int methodCount() {
    return methods.length - 1;
  }

  String methodName(int method) {
    return reader.readUTF8(methods[method] + 2, buffer);
  }

  String methodDescriptor(int method) {
    return reader.readUTF8(methods[method] + 4, buffer);
  }

  private int listReferences() {
    int count = 0;
    for (int index = 1; index < references.length; index++) {
      int tag = tag(index);
      if (tag >= FIELD_REF && tag <= INTERFACE_METHOD_REF) {
        int owner = ownerText(index) + 2;
        if (reader.readInt(owner) != JAVA || reader.readByte(owner + 4) != '/') {
          references[count++] = index;
        }
      }
    }
    return count;
  }

  private int[] listMethods() {
    int offset = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    int fields = reader.readUnsignedShort(offset);
    for (offset += 2; fields > 0; fields--) {
      offset = endOfMember(offset);
    }
    int[] starts = new int[reader.readUnsignedShort(offset) + 1];
    starts[0] = offset + 2;
    for (int i = 1; i < starts.length; i++) {
      starts[i] = endOfMember(starts[i - 1]);
    }
    return starts;
  }

  private int endOfMember(int member) {
    int offset = member + 8;
    for (int attributes = reader.readUnsignedShort(member + 6); attributes > 0; attributes--) {
      offset += 6 + reader.readInt(offset + 2);
    }
    return offset;
  }

  /** The index after a long or a double has no constant. */
  private int tag(int index) {
    int offset = reader.getItem(index);
    return offset == 0 ? 0 : reader.readByte(offset - 1);
  }

  private int ownerText(int reference) {
    return follow(follow(reader.getItem(reference)));
  }

  private int nameText(int reference) {
    return follow(nameAndType(reference));
  }

  private int nameAndType(int reference) {
    return follow(reader.getItem(reference) + 2);
  }

  /** The offset of the constant whose index is at this offset. */
  private int follow(int offset) {
    return reader.getItem(reader.readUnsignedShort(offset));
  }
}
