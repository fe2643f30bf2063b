package dev.lifeguard.agent.performance;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.lifeguard.agent.jdk.Privileged;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/**
 * Calls {@link System#gc}, and keeps the heap at its size. The JVM would otherwise shrink it to fit
 * the live objects, and the game would be collected more often from then on.
 */
final class NonShrinkingCollection {
  private static final String OPTION = "MaxHeapFreeRatio";
  private static final String NEVER_SHRINK = "100";

  private NonShrinkingCollection() {}

  static void run() {
    String before =
        ModuleLayer.boot().findModule("jdk.management").isPresent() ? swap(NEVER_SHRINK) : null;
    try {
      System.gc();
    } finally {
      if (before != null) {
        swap(before);
      }
    }
  }

  /** Sets the option, and returns its earlier value, or null if the JVM refuses. */
  private static @Nullable String swap(String value) {
    return Privileged.<@Nullable String>get(
        () -> {
          try {
            HotSpotDiagnosticMXBean jvm =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            String before = jvm.getVMOption(OPTION).getValue();
            jvm.setVMOption(OPTION, value);
            return before;
          } catch (IllegalArgumentException notInThisJvm) {
            return null;
          }
        });
  }
}
