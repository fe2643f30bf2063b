package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import java.util.List;
import org.objectweb.asm.ClassReader;

/** The way in for the agent, which offers every class that the game loads. */
public final class Discovery {
  private Discovery() {}

  /** For a class on the application's class path. */
  public static List<PoolDescription> recognise(ClassReader reader) {
    return recognise(reader, ClassFiles.of(ClassLoader.getSystemClassLoader()));
  }

  /**
   * The pools whose acquire method is in this class or in its Kotlin companion. Their other methods
   * may be in any class of the same nest, which {@code neighbours} is asked for.
   */
  public static List<PoolDescription> recognise(ClassReader reader, ClassFiles neighbours) {
    // The companion loads later than the class that holds its fields, and often its release.
    ClassReader companion =
        Sieve.hasCompanionWithState(reader)
            ? neighbours.find(reader.getClassName().concat("$Companion"))
            : null;
    ClassReader candidate = companion == null ? reader : companion;
    List<String> takers = Sieve.takers(candidate);
    if (takers.isEmpty() && companion != null) {
      candidate = reader;
      takers = Sieve.takers(reader);
    }
    return takers.isEmpty()
        ? List.of()
        : new Recogniser(new Nest(candidate, neighbours)).pools(takers);
  }
}
