package dev.lifeguard.agent.discover;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import java.util.List;
import org.objectweb.asm.ClassReader;

/** The entry point of discovery, which is called for each class that the game loads. */
public final class Discovery {
  /** Why a pool with {@link Trait#SHAPE_ONLY} gets no verdicts. */
  public static final String SHAPE_ONLY =
      "it may be a stack or a queue, since it has neither a pool's names nor a reset";

  private Discovery() {}

  /**
   * Whether a class's name, or with {@code orItsMethods} that of a method that returns an object,
   * makes it worth giving to {@link PossiblePoolFinder}. It is false for nearly every class.
   */
  public static boolean hasNamesOfAPool(ClassReader reader, boolean orItsMethods) {
    String name = reader.getClassName();
    return ((name.contains("Pool") || name.contains("Recycl")) && PoolNames.isPoolClass(name))
        || (orItsMethods && CandidatePrefilter.hasRecyclingMethod(reader));
  }

  /**
   * The pools whose acquire method is in this class or in its Kotlin companion. Their other methods
   * may be in any class of the same nest, which {@code classFiles} is asked for.
   */
  public static List<PoolDescription> recognise(ClassReader reader, ClassFileLookup classFiles) {
    // The companion loads later than the class that holds its fields, and often its release.
    ClassReader companion =
        CandidatePrefilter.hasCompanionWithState(reader)
            ? classFiles.read(reader.getClassName().concat("$Companion"))
            : null;
    ClassReader candidate = companion == null ? reader : companion;
    List<String> candidates = CandidatePrefilter.candidates(candidate);
    if (candidates.isEmpty() && companion != null) {
      candidate = reader;
      candidates = CandidatePrefilter.candidates(reader);
    }
    return candidates.isEmpty()
        ? List.of()
        : AcquireMethodFinder.pools(candidate, classFiles, candidates);
  }
}
