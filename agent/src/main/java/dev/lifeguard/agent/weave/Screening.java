package dev.lifeguard.agent.weave;

import dev.lifeguard.agent.sites.Sites;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.objectweb.asm.ClassReader;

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

  Screening(Sites sites) {
    this.sites = sites;
  }

  boolean concernsPools(String name, ClassReader reader, Matcher matcher) {
    char[] buffer = new char[reader.getMaxStringLength()];
    // Every reference is looked at, since each may lead to a pool that is not yet known.
    boolean calls = refersToPools(name, reader, matcher, buffer);
    return calls
        || !matcher.catalog.poolsOfClass(name).isEmpty()
        || declaresPoolMethod(name, reader, matcher, buffer);
  }

  private boolean refersToPools(String self, ClassReader reader, Matcher matcher, char[] buffer) {
    boolean inGame = !sites.isLibrary(self.replace('/', '.'));
    boolean found = false;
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
      String descriptor = reader.readUTF8(member + 2, buffer);
      if (field) {
        found |= !matcher.idleFlags(owner, name, descriptor).isEmpty();
        continue;
      }
      if (inGame && !matcher.files.knows(owner) && mayBePool(owner, name)) {
        // Reading it lets discovery see it now. Later, this caller may be running and unchangeable.
        matcher.files.lineage(owner);
      }
      found = found || !matcher.match(owner, name, descriptor, true).isEmpty();
    }
    return found;
  }

  private boolean mayBePool(String owner, String method) {
    if (method.equals("<init>") || sites.isLibrary(owner.replace('/', '.'))) {
      return false;
    }
    String words =
        (owner.substring(owner.lastIndexOf('/') + 1) + ' ' + method).toLowerCase(Locale.ROOT);
    for (String word : POOL_WORDS) {
      if (words.contains(word)) {
        return true;
      }
    }
    return readOnSpec.get() < CALLEES_READ_ON_SPEC && readOnSpec.incrementAndGet() > 0;
  }

  private static boolean declaresPoolMethod(
      String name, ClassReader reader, Matcher matcher, char[] buffer) {
    int offset = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
    for (int table = 0; table < 2; table++) {
      boolean methods = table == 1;
      int members = reader.readUnsignedShort(offset);
      offset += 2;
      for (; members > 0; members--) {
        if (methods) {
          String method = reader.readUTF8(offset + 2, buffer);
          if (!matcher.match(name, method, reader.readUTF8(offset + 4, buffer), false).isEmpty()) {
            return true;
          }
        }
        int attributes = reader.readUnsignedShort(offset + 6);
        for (offset += 8; attributes > 0; attributes--) {
          offset += 6 + reader.readInt(offset + 2);
        }
      }
    }
    return false;
  }
}
