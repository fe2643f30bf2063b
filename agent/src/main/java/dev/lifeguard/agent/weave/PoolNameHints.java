package dev.lifeguard.agent.weave;

import org.objectweb.asm.ClassReader;

/** Tests whether a class's or a method's name suggests a pool, without decoding the name. */
final class PoolNameHints {
  private static final String[] WORDS = {
    "pool", "obtain", "acquire", "borrow", "recycl", "release", "free", "reuse", "giveback"
  };

  private static final int LOWER_CASE = 0x20;

  /** Whether any word starts with these two letters. */
  private static final boolean[] STARTS = new boolean[1 << 10];

  static {
    for (String word : WORDS) {
      STARTS[pair(word.charAt(0), word.charAt(1))] = true;
    }
  }

  private PoolNameHints() {}

  /** {@code utf8} is the offset of a UTF-8 constant. A class's package does not count. */
  static boolean occurIn(ClassReader reader, int utf8) {
    int end = utf8 + 2 + reader.readUnsignedShort(utf8);
    int next = 0;
    for (int at = end - 1; at >= utf8 + 2 && next != '/'; at--) {
      int letter = reader.readByte(at);
      if (STARTS[pair(letter, next)] && startsWord(reader, at, end)) {
        return true;
      }
      next = letter;
    }
    return false;
  }

  private static boolean startsWord(ClassReader reader, int at, int end) {
    for (String word : WORDS) {
      int same = 0;
      while (at + same < end && (reader.readByte(at + same) | LOWER_CASE) == word.charAt(same)) {
        if (++same == word.length()) {
          return true;
        }
      }
    }
    return false;
  }

  private static int pair(int first, int second) {
    return (first & 0x1f) << 5 | (second & 0x1f);
  }
}
