package dev.lifeguard.reports.live;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/**
 * Finds out whether it is safe to attach to a process. Attaching sends SIGQUIT, which kills
 * whatever is not a JVM that is ready for it.
 */
final class JvmProbe {
  private static final long SIGQUIT_BIT = 1 << 2;

  private JvmProbe() {}

  /** The exception's message says why it is not. */
  static void requireAttachable(ProcessHandle process) throws IOException {
    Path proc = Path.of("/proc", Long.toString(process.pid()));
    if (!Files.exists(proc.resolve("maps"))) {
      if (!isListed(process) && !isNamedJava(process)) {
        throw notAJvm(process);
      }
      return;
    }
    try {
      requireAttachableOnLinux(process, proc);
    } catch (AccessDeniedException denied) {
      throw new IOException(
          "Process " + process.pid() + " belongs to another user. Attach as that user.", denied);
    }
  }

  /** Asks the kernel, because the JDK's list lacks JVMs that keep no performance data. */
  private static void requireAttachableOnLinux(ProcessHandle process, Path proc)
      throws IOException {
    String status = read(proc.resolve("status"));
    String pid = Long.toString(process.pid());
    if (!read(proc.resolve("maps")).contains("/libjvm.so") || !field(status, "Tgid").equals(pid)) {
      throw notAJvm(process);
    }
    if (field(status, "State").startsWith("T")) {
      throw new IOException("Process " + pid + " is suspended and would never answer. Resume it.");
    }
    // Such a JVM would answer the signal with thread dumps in the game's output.
    if (read(proc.resolve("cmdline")).contains("\0-XX:+DisableAttachMechanism\0")) {
      throw RunningGame.forbidden(process.pid(), "-XX:+DisableAttachMechanism");
    }
    boolean catchesQuit = (Long.parseUnsignedLong(field(status, "SigCgt"), 16) & SIGQUIT_BIT) != 0;
    // Under -Xrs a JVM listens from the start, and no signal is sent.
    if (!catchesQuit && !Files.exists(proc.resolve("root/tmp/.java_pid" + pid))) {
      throw new IOException("Process " + pid + " is not ready to be attached to. Try again.");
    }
  }

  private static boolean isListed(ProcessHandle process) {
    String pid = Long.toString(process.pid());
    return VirtualMachine.list().stream().anyMatch(jvm -> jvm.id().equals(pid));
  }

  static boolean isNamedJava(ProcessHandle process) {
    String command = process.info().command().orElse("").toLowerCase(Locale.ROOT);
    return command.matches(".*[/\\\\]javaw?(\\.exe)?");
  }

  private static IOException notAJvm(ProcessHandle process) {
    String hint =
        process
            .descendants()
            .filter(JvmProbe::isNamedJava)
            .findFirst()
            .map(child -> "It started one: try " + child.pid() + ".")
            .orElse("Leave the id out for a list of those that are.");
    return new IOException("Process " + process.pid() + " is not a JVM. " + hint);
  }

  private static String field(String status, String name) {
    return status
        .lines()
        .filter(line -> line.startsWith(name + ":"))
        .map(line -> line.substring(name.length() + 1).strip())
        .findFirst()
        .orElse("0");
  }

  private static String read(Path file) throws IOException {
    return Files.readString(file, StandardCharsets.ISO_8859_1);
  }
}
