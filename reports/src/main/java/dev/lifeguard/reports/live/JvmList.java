package dev.lifeguard.reports.live;

import com.sun.tools.attach.VirtualMachine;
import com.sun.tools.attach.VirtualMachineDescriptor;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;

/** Lists the JVMs that the user could attach to. It sends nothing to any of them. */
public final class JvmList {
  private JvmList() {}

  /** By process id, each one's main class or jar and its arguments. Ours is left out. */
  public static SortedMap<Long, String> others() {
    SortedMap<Long, String> jvms = new TreeMap<>();
    Optional<String> user = ProcessHandle.current().info().user();
    // The JDK's list lacks JVMs that keep no performance data, and ours those with a native
    // launcher.
    ProcessHandle.allProcesses()
        .filter(process -> JvmProbe.isNamedJava(process) && process.info().user().equals(user))
        .forEach(
            process ->
                jvms.put(process.pid(), program(process.info().arguments().orElse(new String[0]))));
    for (VirtualMachineDescriptor jvm : VirtualMachine.list()) {
      if (jvm.id().matches("\\d+") && !jvm.displayName().isBlank()) {
        jvms.put(Long.parseLong(jvm.id()), jvm.displayName());
      }
    }
    jvms.remove(ProcessHandle.current().pid());
    return jvms;
  }

  /** What follows the JVM's own options. */
  private static String program(String[] arguments) {
    Set<String> withValue =
        Set.of(
            "-cp",
            "-classpath",
            "--class-path",
            "-p",
            "--module-path",
            "--add-opens",
            "--add-exports",
            "--add-modules");
    int first = 0;
    while (first < arguments.length && arguments[first].startsWith("-")) {
      first += withValue.contains(arguments[first]) ? 2 : 1;
    }
    return first < arguments.length
        ? String.join(" ", Arrays.copyOfRange(arguments, first, arguments.length))
        : "java";
  }
}
