package dev.lifeguard.junit;

import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;

/** Loads the agent into the tests' JVM. A JVM may not attach to itself, so a second one does it. */
final class Attacher {
  private Attacher() {}

  /** The second JVM. Its arguments are the first one's process id and the agent's jar. */
  public static void main(String[] args) throws Exception {
    VirtualMachine tests = VirtualMachine.attach(args[0]);
    try {
      // With this option the launcher starts nothing, and waits for the extension to call it.
      tests.loadAgent(args[1], "junit");
    } finally {
      tests.detach();
    }
  }

  static void attachToThisJvm() throws IOException {
    String jar = ownJar();
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                jar,
                Attacher.class.getName(),
                Long.toString(ProcessHandle.current().pid()),
                jar)
            .redirectErrorStream(true);
    // They may hold a debugger's port or another agent, which are meant for the tests' JVM.
    List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
        .forEach(builder.environment()::remove);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset());
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(
          "The agent could not be attached. Give the tests' JVM the flag -javaagent:"
              + jar
              + " instead. The reason: "
              + output.lines().findFirst().orElse("unknown"));
    }
  }

  private static String ownJar() throws IOException {
    try {
      return Path.of(Attacher.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .toString();
    } catch (URISyntaxException e) {
      throw new IOException("The agent's jar cannot be found: " + e.getMessage(), e);
    }
  }
}
