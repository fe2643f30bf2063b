package dev.lifeguard.reports.live;

import com.sun.tools.attach.AgentInitializationException;
import com.sun.tools.attach.AgentLoadException;
import com.sun.tools.attach.AttachNotSupportedException;
import com.sun.tools.attach.VirtualMachine;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;

/**
 * A connection to a game's JVM. The agent answers in that JVM's agent properties. Each exception's
 * message is a sentence for the user.
 */
public final class RunningGame implements AutoCloseable {
  /** A JVM younger than this may not have started its agent yet. */
  private static final Duration START_UP = Duration.ofSeconds(5);

  private final ProcessHandle process;
  private final VirtualMachine jvm;

  private RunningGame(ProcessHandle process, VirtualMachine jvm) {
    this.process = process;
    this.jvm = jvm;
  }

  /** Connects, if the process is a JVM that allows it. Nothing is loaded into it yet. */
  public static RunningGame connect(ProcessHandle process) throws IOException {
    JvmProbe.requireAttachable(process);
    long pid = process.pid();
    try {
      return new RunningGame(process, VirtualMachine.attach(Long.toString(pid)));
    } catch (AttachNotSupportedException refused) {
      throw forbidden(pid, oneLine(refused));
    } catch (IOException failure) {
      throw new IOException("Cannot attach to process " + pid + ": " + oneLine(failure), failure);
    }
  }

  /** Starts the agent; returns false if it was watching already. */
  public boolean attach(AgentOptions options) throws IOException {
    return !isWatched() && request(options.forAttach()).equals("attached");
  }

  /** Stops the agent and has it finish the recording; returns false if it was not watching. */
  public boolean detach() throws IOException {
    return isWatched() && request("detach").equals("detached");
  }

  /** Whether the agent is watching, allowing a JVM that has just begun the time to start it. */
  public boolean awaitAgent() throws IOException, InterruptedException {
    Instant ready = process.info().startInstant().orElse(Instant.EPOCH).plus(START_UP);
    while (!isWatched() && Instant.now().isBefore(ready)) {
      Thread.sleep(100);
    }
    return isWatched();
  }

  /** The agent's file, which appears once a pool has been seen. Until then the name may change. */
  public Path recording() throws IOException {
    return Path.of(property("lifeguard.file"));
  }

  @Override
  public void close() throws IOException {
    jvm.detach();
  }

  static IOException forbidden(long pid, String reason) {
    return new IOException(
        "Process "
            + pid
            + " does not allow attaching ("
            + reason
            + "). Start the game with -javaagent:lifeguard-agent.jar instead.");
  }

  private boolean isWatched() throws IOException {
    return property("lifeguard.state").equals("watching");
  }

  private String request(String options) throws IOException {
    String jar = AgentJar.unpack().toString();
    try {
      jvm.loadAgent(jar, options);
    } catch (AgentLoadException | AgentInitializationException refused) {
      throw forbidden(process.pid(), oneLine(refused));
    } catch (IOException failure) {
      throw connectionLost(failure);
    }
    String result = property("lifeguard.result");
    if (result.isEmpty()) {
      throw new IOException(
          "The agent did not start in process " + process.pid() + "; see its stderr.");
    }
    if (result.startsWith("error:")) {
      throw new IOException(result.substring("error:".length()).strip());
    }
    return result;
  }

  private String property(String name) throws IOException {
    try {
      return jvm.getAgentProperties().getProperty(name, "");
    } catch (IOException failure) {
      throw connectionLost(failure);
    }
  }

  private IOException connectionLost(IOException failure) {
    return new IOException(
        "Lost the connection to process " + process.pid() + ": " + oneLine(failure), failure);
  }

  private static String oneLine(Exception failure) {
    return String.join(" ", String.valueOf(failure.getMessage()).lines().toList()).strip();
  }
}
