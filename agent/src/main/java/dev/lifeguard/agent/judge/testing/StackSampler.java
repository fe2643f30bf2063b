package dev.lifeguard.agent.judge.testing;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the acquires of one scope that keep their stack. A stack shows the test's own line in a
 * failure, and tells a static initialiser's objects from those of the test that happened to run it.
 */
final class StackSampler {
  /** So many acquires are sampled, and each site's first. A stack costs microseconds. */
  private static final int FIRST_ACQUIRES = 16;

  private final BitSet sites = new BitSet(0);
  private int acquires;
  private boolean inInitialiser;

  /** With {@code newCode}, a class has been loaded or a site first used since the last acquire. */
  @Nullable CallStack sample(int site, boolean newCode) {
    acquires += acquires <= FIRST_ACQUIRES ? 1 : 0;
    // Sampling must not stop inside an initialiser, whose later objects would pass for the test's.
    boolean mayBeInitialiser = newCode || inInitialiser || acquires == FIRST_ACQUIRES;
    if (!mayBeInitialiser && acquires > FIRST_ACQUIRES && sites.get(site)) {
      return null;
    }
    sites.set(site);
    CallStack stack = new CallStack();
    inInitialiser = mayBeInitialiser && stack.isInStaticInitialiser();
    return stack;
  }
}
