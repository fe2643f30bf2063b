package dev.lifeguard.agent.ledger.base;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Measures what the agent allocates on the game's threads, so that it is not taken for the game's
 * garbage. A careful game makes less than the agent's stack walks and records do.
 *
 * <p>Code that allocates stands between {@link #begin} and {@link #end}. Such sections may be
 * nested.
 */
public final class OwnAllocation {
  /** The JVM's count of allocated bytes, and the agent's share of it. */
  public interface Counter {
    /** Negative if it is unknown. */
    long ofCurrentThread();

    /** Takes bytes that the agent has allocated on the current thread. */
    void addOwn(long bytes);

    /** The current thread is the agent's, and is about to end. */
    void ownThreadEnds();
  }

  /** Measuring takes about 0.1 microseconds, so after this many sections it takes only a sample. */
  private static final int EXACT_SECTIONS = 2000;

  /** A prime, so that the sample does not keep in step with a loop of the game's. */
  private static final int SAMPLE_EVERY = 61;

  /** A larger difference is between two counts: a virtual thread has moved to another carrier. */
  private static final long MAX_SECTION_BYTES = 1L << 40;

  private static final long NOT_MEASURED = -1;

  /** The lowest bit of a mark: its section stands for {@link #SAMPLE_EVERY}. */
  private static final long SAMPLED = 1;

  /**
   * The bytes of each thread's finished sections. An array, because a class of the agent's would
   * let the game's threads keep it loaded.
   */
  private static final ThreadLocal<long @Nullable []> MEASURED = new ThreadLocal<>();

  private static volatile @Nullable Counter counter;

  /** Threads race for these, which only changes which sections are measured. */
  private static int exactLeft;

  private static int untilSample;

  private OwnAllocation() {}

  /** Null between sessions, and until the JVM's counters have loaded. */
  public static void countIn(@Nullable Counter current) {
    if (current != null) {
      // Loads what measuring needs now, and not inside a transformer or with the stack nearly full.
      measured();
      current.ofCurrentThread();
      current.addOwn(0);
    }
    startInterval();
    counter = current;
  }

  /** The next {@link #EXACT_SECTIONS} sections are all measured. */
  public static void startInterval() {
    exactLeft = EXACT_SECTIONS;
  }

  /** For a section that may run very often. Returns the mark to give to {@link #end}. */
  public static long begin() {
    if (exactLeft > 0) {
      exactLeft--;
      return beginExact();
    } else if (--untilSample > 0) {
      return NOT_MEASURED;
    }
    untilSample = SAMPLE_EVERY;
    return beginExact() | SAMPLED;
  }

  /** For a section that is rare but may allocate much, so that a sample would be far off. */
  @DontInline
  public static long beginExact() {
    Counter current = counter;
    long allocated = current == null ? -1 : current.ofCurrentThread();
    return allocated < 0 ? NOT_MEASURED : (allocated - measured()[0]) << 1;
  }

  /** What this thread has allocated outside the measured sections, or -1 if unknown. */
  public static long gameBytesOfCurrentThread() {
    return beginExact() >> 1;
  }

  public static void end(long mark) {
    if (mark != NOT_MEASURED) {
      count(mark >> 1, (mark & SAMPLED) == 0 ? 1 : SAMPLE_EVERY);
    }
  }

  /** The JVM has just allocated these bytes for the agent, outside any code of the agent's. */
  public static void add(long bytes) {
    Counter current = counter;
    if (current != null && current.ofCurrentThread() >= 0) {
      record(current, bytes, 1);
    }
  }

  /** For a thread of the agent's. Once it has ended, the JVM counts its bytes only in a total. */
  public static void ownThreadEnds() {
    Counter current = counter;
    if (current != null) {
      current.ownThreadEnds();
    }
  }

  /** Sections inside this one have counted their own bytes already. */
  @DontInline
  private static void count(long before, int weight) {
    Counter current = counter;
    if (current != null) {
      record(current, current.ofCurrentThread() - measured()[0] - before, weight);
    }
  }

  private static void record(Counter current, long bytes, int weight) {
    if (bytes > 0 && bytes < MAX_SECTION_BYTES) {
      measured()[0] += bytes;
      current.addOwn(bytes * weight);
    }
  }

  private static long[] measured() {
    long[] bytes = MEASURED.get();
    if (bytes == null) {
      bytes = new long[1];
      MEASURED.set(bytes);
    }
    return bytes;
  }
}
