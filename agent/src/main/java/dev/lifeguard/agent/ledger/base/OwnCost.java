package dev.lifeguard.agent.ledger.base;

import jdk.internal.vm.annotation.DontInline;
import org.jspecify.annotations.Nullable;

/**
 * Measures what the agent allocates on the game's threads, and for how long it holds them up, so
 * that the game is blamed for neither. A careful game makes less garbage than the agent's stack
 * walks and records do.
 *
 * <p>Code that allocates or may be slow stands between {@link #begin} and {@link #end}. Such
 * sections may be nested.
 */
public final class OwnCost {
  /** The JVM's count of allocated bytes, and the agent's share of it. */
  public interface Counter {
    /** Negative if it is unknown. */
    long ofCurrentThread();

    /** Takes bytes that the agent has allocated on the current thread. */
    void addOwn(long bytes);

    /** The current thread is the agent's, and is about to end. */
    void ownThreadEnds();
  }

  /** Measuring costs as much as many pool calls, so after this many sections it takes a sample. */
  private static final int EXACT_SECTIONS = 2000;

  /** A prime, so that the sample does not keep in step with a loop of the game's. */
  private static final int SAMPLE_EVERY = 61;

  /** A larger difference is between two counts: a virtual thread has moved to another carrier. */
  private static final long MAX_SECTION_BYTES = 1L << 40;

  private static final long NOT_MEASURED = Long.MIN_VALUE;

  /** A bit of a mark: its section's bytes stand for those of {@link #SAMPLE_EVERY} sections. */
  private static final long SAMPLED = 1;

  /** A bit of a mark: no measured section is around it, so it is timed. */
  private static final long OUTERMOST = 2;

  /** A bit of a mark: the thread's allocation was known as its section began. */
  private static final long HAS_BYTES = 4;

  /** Above these bits, a mark has what the thread had allocated outside measured sections. */
  private static final int FLAG_BITS = 3;

  /**
   * Each thread's figures, at the indexes below. An array, because a class of the agent's would let
   * the game's threads keep it loaded.
   */
  private static final ThreadLocal<long @Nullable []> MEASURED = new ThreadLocal<>();

  /** The bytes of all finished sections. */
  private static final int BYTES = 0;

  /** The time of the sections that have finished since {@link #takeNanos}. */
  private static final int NANOS = 1;

  /** When the outermost section began, or 0 outside any. */
  private static final int BEGAN = 2;

  private static volatile @Nullable Counter counter;

  /** Threads race for these, which only changes which sections are measured. */
  private static int exactLeft = EXACT_SECTIONS;

  private static int untilSample;

  private OwnCost() {}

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
    long allocated = allocatedByCurrentThread();
    long[] figures = measured();
    long mark = allocated < 0 ? 0 : (allocated - figures[BYTES]) << FLAG_BITS | HAS_BYTES;
    if (figures[BEGAN] != 0) {
      return mark;
    }
    figures[BEGAN] = System.nanoTime();
    return mark | OUTERMOST;
  }

  /** What this thread has allocated outside the measured sections, or -1 if unknown. */
  public static long gameBytesOfCurrentThread() {
    long allocated = allocatedByCurrentThread();
    return allocated < 0 ? -1 : allocated - measured()[BYTES];
  }

  public static void end(long mark) {
    if (mark != NOT_MEASURED) {
      count(mark);
    }
  }

  /** The time of this thread's measured sections since it last asked. Ask outside any section. */
  public static long takeNanos() {
    long[] figures = measured();
    long nanos = figures[NANOS];
    figures[NANOS] = 0;
    figures[BEGAN] = 0; // A section that threw has never ended.
    return nanos;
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
  private static void count(long mark) {
    long[] figures = measured();
    if ((mark & OUTERMOST) != 0 && figures[BEGAN] != 0) {
      figures[NANOS] += System.nanoTime() - figures[BEGAN];
      figures[BEGAN] = 0;
    }
    Counter current = counter;
    if (current != null && (mark & HAS_BYTES) != 0) {
      long bytes = current.ofCurrentThread() - figures[BYTES] - (mark >> FLAG_BITS);
      record(current, bytes, (mark & SAMPLED) == 0 ? 1 : SAMPLE_EVERY);
    }
  }

  private static long allocatedByCurrentThread() {
    Counter current = counter;
    return current == null ? -1 : current.ofCurrentThread();
  }

  private static void record(Counter current, long bytes, int weight) {
    if (bytes > 0 && bytes < MAX_SECTION_BYTES) {
      measured()[BYTES] += bytes;
      current.addOwn(bytes * weight);
    }
  }

  private static long[] measured() {
    long[] figures = MEASURED.get();
    if (figures == null) {
      figures = new long[3];
      MEASURED.set(figures);
    }
    return figures;
  }
}
