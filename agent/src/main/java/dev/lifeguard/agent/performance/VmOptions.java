package dev.lifeguard.agent.performance;

import com.sun.management.HotSpotDiagnosticMXBean;
import dev.lifeguard.agent.jdk.Privileged;
import java.lang.management.ManagementFactory;
import org.jspecify.annotations.Nullable;

/** Reads and sets the JVM's {@code -XX} options. */
final class VmOptions {
  private VmOptions() {}

  /** Null if the JVM does not tell. */
  static @Nullable String get(String name) {
    return swap(name, null);
  }

  /** Sets the option unless the value is null. Returns its earlier value, or null on a refusal. */
  static @Nullable String swap(String name, @Nullable String value) {
    if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
      return null;
    }
    return Privileged.<@Nullable String>get(
        () -> {
          try {
            HotSpotDiagnosticMXBean jvm =
                ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            String before = jvm.getVMOption(name).getValue();
            if (value != null) {
              jvm.setVMOption(name, value);
            }
            return before;
          } catch (IllegalArgumentException notInThisJvm) {
            return null;
          }
        });
  }
}
