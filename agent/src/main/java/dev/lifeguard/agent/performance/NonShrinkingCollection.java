package dev.lifeguard.agent.performance;

/**
 * Calls {@link System#gc}, and keeps the heap at its size. The JVM would otherwise shrink it to fit
 * the live objects, and the game would be collected more often from then on.
 */
final class NonShrinkingCollection {
  private static final String OPTION = "MaxHeapFreeRatio";
  private static final String NEVER_SHRINK = "100";

  private NonShrinkingCollection() {}

  static void run() {
    String before = VmOptions.swap(OPTION, NEVER_SHRINK);
    try {
      System.gc();
    } finally {
      if (before != null) {
        VmOptions.swap(OPTION, before);
      }
    }
  }
}
