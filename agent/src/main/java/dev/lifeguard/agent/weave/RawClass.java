package dev.lifeguard.agent.weave;

import static dev.lifeguard.agent.discover.ClassFileOffsets.FIELD_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.INTERFACE_METHOD_TAG;
import static dev.lifeguard.agent.discover.ClassFileOffsets.nextMember;
import static dev.lifeguard.agent.discover.ClassFileOffsets.tag;

import dev.lifeguard.agent.catalog.NameFilter;
import dev.lifeguard.agent.discover.ClassFileOffsets;
import java.util.BitSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Gives indexed access to a class file's member references and methods, without parsing it.
 *
 * <p>The loops here run for every class that loads. They make no strings and call nothing large:
 * the JIT would compile whatever they call into them, and take a core from the starting game.
 */
final class RawClass {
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

  BitSet callsNamedLikePools() {
    BitSet found = new BitSet();
    for (int i = 0; i < referenceCount; i++) {
      int reference = references[i];
      if (!isField(reference) && isNamedLikePool(reference)) {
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
      if (names.mayHave(reader, nameUtf8(reference))
          || names.mayHave(reader, ownerUtf8(reference))) {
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

  /** Whether any method may write this instance field. As above, a yes may be wrong. */
  boolean isWritten(int field) {
    for (int at = methods[0]; at + 2 < methods[methodCount()]; at++) {
      if (reader.readByte(at) == Opcodes.PUTFIELD && reader.readUnsignedShort(at + 1) == field) {
        return true;
      }
    }
    return false;
  }

  boolean isField(int reference) {
    return tag(reader, reference) == FIELD_TAG;
  }

  boolean isOnInterface(int reference) {
    return tag(reader, reference) == INTERFACE_METHOD_TAG;
  }

  boolean isNamedLikePool(int reference) {
    return ownerIsNamedLikePool(reference) || PoolNameHints.occurIn(reader, nameUtf8(reference));
  }

  boolean ownerIsNamedLikePool(int reference) {
    return PoolNameHints.occurIn(reader, ownerUtf8(reference));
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

  int methodAccess(int method) {
    return reader.readUnsignedShort(methods[method]);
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
      int tag = tag(reader, index);
      if (tag >= FIELD_TAG && tag <= INTERFACE_METHOD_TAG) {
        int owner = ownerUtf8(index) + 2;
        if (reader.readInt(owner) != JAVA || reader.readByte(owner + 4) != '/') {
          references[count++] = index;
        }
      }
    }
    return count;
  }

  private int[] listMethods() {
    int first = ClassFileOffsets.methods(reader);
    int[] starts = new int[reader.readUnsignedShort(first - 2) + 1];
    starts[0] = first;
    for (int i = 1; i < starts.length; i++) {
      starts[i] = nextMember(reader, starts[i - 1]);
    }
    return starts;
  }

  private int ownerUtf8(int reference) {
    return follow(follow(reader.getItem(reference)));
  }

  private int nameUtf8(int reference) {
    return follow(nameAndType(reference));
  }

  private int nameAndType(int reference) {
    return follow(reader.getItem(reference) + 2);
  }

  private int follow(int offset) {
    return ClassFileOffsets.follow(reader, offset);
  }
}
