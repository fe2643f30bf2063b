package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.sites.Sites;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/**
 * Decides from a class's constant pool and method table whether it has anything to do with a pool.
 * Nearly all classes do not, and this is all that they cost.
 */
final class Screening {
  private static final int FIELD_REF = 9;
  private static final int METHOD_REF = 10;
  private static final int INTERFACE_METHOD_REF = 11;

  /** Any callee could be a hand-written pool, but reading them all would slow a large game. */
  private static final int CALLEES_READ_ON_SPEC = 400;

  private static final String[] POOL_WORDS = {
    "pool", "obtain", "acquire", "borrow", "recycl", "release", "free", "reuse", "giveback"
  };

  private final Sites sites;
  private final AtomicInteger readOnSpec = new AtomicInteger();

  private final Map<String, Boolean> soundsLikePool = new ConcurrentHashMap<>();

  Screening(Sites sites) {
    this.sites = sites;
  }

  /** The name and descriptor of each method that may need weaving; usually there is none. */
  Set<String> methodsToWeave(String name, ClassReader reader, Matcher matcher) {
    char[] buffer = new char[reader.getMaxStringLength()];
    if (!sites.isLibrary(name.replace('/', '.'))) {
      readCallees(reader, matcher.files, true);
    }
    BitSet references = referencesToPools(reader, matcher, buffer);
    boolean isPool = !matcher.catalog.poolsOfClass(name).isEmpty();
    List<Integer> methods = methodOffsets(reader);
    Set<String> chosen = new HashSet<>();
    for (int offset : methods) {
      String method = reader.readUTF8(offset + 2, buffer);
      // Most names are in no description, and then the descriptor need not be decoded.
      List<Match> matches =
          matcher.mayMatch(name, method)
              ? matcher.match(name, method, reader.readUTF8(offset + 4, buffer), false)
              : List.of();
      for (Match match : matches) {
        isPool |= match.role() != Role.FACADE;
      }
      if (!matches.isEmpty() || mayUse(references, reader, offset)) {
        chosen.add(method + reader.readUTF8(offset + 4, buffer));
      }
    }
    // Whether a pool locks is read from all of its code.
    for (int offset : isPool ? methods : List.<Integer>of()) {
      chosen.add(reader.readUTF8(offset + 2, buffer) + reader.readUTF8(offset + 4, buffer));
    }
    return chosen;
  }

  /**
   * Lets discovery see them now, since later this caller may be running and unchangeable.
   * Constructors count too, and those that a factory calls: a pool may be known here only by its
   * interface.
   */
  private void readCallees(ClassReader reader, ClassFiles files, boolean followFactories) {
    char[] buffer = new char[reader.getMaxStringLength()];
    Set<String> interfaces = new HashSet<>();
    Map<String, String> factories = new HashMap<>();
    for (int i = 1; i < reader.getItemCount(); i++) {
      int offset = reader.getItem(i);
      int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
      if (tag == METHOD_REF || tag == INTERFACE_METHOD_REF) {
        String owner = reader.readClass(offset, buffer);
        int member = reader.getItem(reader.readUnsignedShort(offset + 2));
        if (!files.knows(owner) && mayBePool(owner, reader.readUTF8(member, buffer))) {
          files.lineage(owner);
        }
        if (followFactories && !ClassFiles.isJdk(owner)) {
          String descriptor = reader.readUTF8(member + 2, buffer);
          int returned = descriptor.indexOf(")L");
          if (returned >= 0) {
            factories.put(descriptor.substring(returned + 2, descriptor.length() - 1), owner);
          }
          if (tag == INTERFACE_METHOD_REF) {
            interfaces.add(owner);
          }
        }
      }
    }
    for (String type : interfaces) {
      String factory = factories.get(type);
      ClassReader code = factory != null && mayBePool(type, "") ? files.read(factory) : null;
      if (code != null) {
        readCallees(code, files, false);
      }
    }
  }

  /** Indexes in the constant pool. */
  private static BitSet referencesToPools(ClassReader reader, Matcher matcher, char[] buffer) {
    BitSet found = new BitSet();
    for (int i = 1; i < reader.getItemCount(); i++) {
      int offset = reader.getItem(i);
      int tag = offset == 0 ? 0 : reader.readByte(offset - 1);
      boolean field = tag == FIELD_REF && matcher.catalog.hasIdleFlags();
      if (!field && tag != METHOD_REF && tag != INTERFACE_METHOD_REF) {
        continue;
      }
      String owner = reader.readClass(offset, buffer);
      if (ClassFiles.isJdk(owner)) {
        continue;
      }
      int member = reader.getItem(reader.readUnsignedShort(offset + 2));
      String name = reader.readUTF8(member, buffer);
      if (field) {
        found.set(
            i, !matcher.idleFlags(owner, name, reader.readUTF8(member + 2, buffer)).isEmpty());
        continue;
      }
      if (matcher.mayMatch(owner, name)
          && !matcher.match(owner, name, reader.readUTF8(member + 2, buffer), true).isEmpty()) {
        found.set(i);
      }
    }
    return found;
  }

  private boolean mayBePool(String owner, String method) {
    boolean onSpec = readOnSpec.get() < CALLEES_READ_ON_SPEC;
    return (onSpec || soundsLikePool(owner) || soundsLikePool(method))
        && !sites.isLibrary(owner.replace('/', '.'))
        && readOnSpec.incrementAndGet() > 0;
  }

  private boolean soundsLikePool(String name) {
    Boolean known = soundsLikePool.get(name);
    if (known == null) {
      String words = name.substring(name.lastIndexOf('/') + 1).toLowerCase(Locale.ROOT);
      known = false;
      for (String word : POOL_WORDS) {
        known |= words.contains(word);
      }
      soundsLikePool.put(name, known);
    }
    return known;
  }

  /** Looks at bytes without decoding them, so an operand may pass for an instruction. */
  private static boolean mayUse(BitSet references, ClassReader reader, int method) {
    int end = references.isEmpty() ? 0 : endOfMember(reader, method);
    for (int i = method; i + 2 < end; i++) {
      int opcode = reader.readByte(i);
      if (opcode >= Opcodes.PUTFIELD
          && opcode <= Opcodes.INVOKEINTERFACE
          && references.get(reader.readUnsignedShort(i + 1))) {
        return true;
      }
    }
    return false;
  }

  private static List<Integer> methodOffsets(ClassReader reader) {
    int offset = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    int fields = reader.readUnsignedShort(offset);
    for (offset += 2; fields > 0; fields--) {
      offset = endOfMember(reader, offset);
    }
    int methods = reader.readUnsignedShort(offset);
    List<Integer> offsets = new ArrayList<>(methods);
    for (offset += 2; methods > 0; methods--) {
      offsets.add(offset);
      offset = endOfMember(reader, offset);
    }
    return offsets;
  }

  private static int endOfMember(ClassReader reader, int member) {
    int offset = member + 8;
    for (int attributes = reader.readUnsignedShort(member + 6); attributes > 0; attributes--) {
      offset += 6 + reader.readInt(offset + 2);
    }
    return offset;
  }
}
