package dev.lifeguard.agent.text;

import java.nio.charset.StandardCharsets;

/** The 64-bit FNV-1a hash of a string. Baselines store such hashes, so it must never change. */
public final class Fnv {
  private Fnv() {}

  public static long hash(String text) {
    long hash = 0xcbf29ce484222325L;
    for (byte b : text.getBytes(StandardCharsets.UTF_8)) {
      hash = (hash ^ (b & 0xff)) * 0x100000001b3L;
    }
    return hash;
  }

  /** The hash as 16 hexadecimal digits. */
  public static String hex(String text) {
    String digits = Long.toHexString(hash(text));
    return "0".repeat(16 - digits.length()) + digits;
  }
}
