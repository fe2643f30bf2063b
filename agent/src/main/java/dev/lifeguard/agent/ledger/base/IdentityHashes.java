package dev.lifeguard.agent.ledger.base;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import jdk.internal.vm.annotation.ForceInline;

/** Reads identity hashes from objects' headers, for caches that check what they find. */
public final class IdentityHashes {
  private static final int SHIFT = findShift();

  private IdentityHashes() {}

  /**
   * The low 16 bits are those of {@link System#identityHashCode}, unless the object is locked or
   * has no hash yet. Unlike that method, it never calls into the JVM.
   */
  @ForceInline
  public static int guess(Object object) {
    return (int) (UNSAFE.getLong(object, 0L) >>> SHIFT);
  }

  /** The place of the hash differs between versions of Java. */
  private static int findShift() {
    Object sample = new Object();
    int hash = System.identityHashCode(sample);
    long header = UNSAFE.getLong(sample, 0L);
    int shift = Integer.SIZE;
    while (shift > 0 && (char) (header >>> shift) != (char) hash) {
      shift--;
    }
    return shift;
  }
}
