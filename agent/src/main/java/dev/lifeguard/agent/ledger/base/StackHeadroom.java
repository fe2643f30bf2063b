package dev.lifeguard.agent.ledger.base;

import jdk.internal.vm.annotation.DontInline;

/**
 * Tests how much of the thread's stack is left, before work that must not be cut off halfway by a
 * {@link StackOverflowError}. Java has no way to ask, so it recurses that far and returns.
 */
public final class StackHeadroom {
  /** A compiled frame of {@link #recurse} has at least 80 bytes, so these are 1, 4 and 32 kB. */
  private static final int ONE_CALL_FRAMES = 12;

  private static final int COUNTING_FRAMES = 50;

  private static final int REPORTING_FRAMES = 400;

  private StackHeadroom() {}

  /** Throws unless there is room for a call that goes a few frames deep, even interpreted. */
  @SuppressWarnings("ReturnValueIgnored")
  public static void requireForOneCall() {
    recurse(ONE_CALL_FRAMES, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  /** Throws unless there is room for the ledger's own work. It costs about 0.1 microseconds. */
  @SuppressWarnings("ReturnValueIgnored")
  public static void requireForCounting() {
    recurse(COUNTING_FRAMES, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  /**
   * Throws unless there is room to walk the stack and to load classes. A class whose initialiser
   * overflows can never be used again, by us or by the game.
   */
  public static void requireForReporting() {
    recurse(REPORTING_FRAMES, 0, 0, 0, 0, 0, 0, 0, 0);
  }

  public static boolean allowsReporting() {
    try {
      requireForReporting();
      return true;
    } catch (StackOverflowError tooLittle) {
      return false;
    }
  }

  /** The arguments are used after the call, so that a compiler must keep them in the frame. */
  @DontInline
  private static long recurse(
      int frames, long a, long b, long c, long d, long e, long f, long g, long h) {
    if (frames == 0) {
      return 0;
    }
    long below = recurse(frames - 1, b, c, d, e, f, g, h, a);
    return (((((((below ^ a) + b) ^ c) + d) ^ e) + f) ^ g) + h;
  }
}
