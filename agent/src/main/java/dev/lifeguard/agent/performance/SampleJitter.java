package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.ledger.base.OwnCost;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/**
 * Keeps JFR's allocation samples from falling on the same lines again and again (aliasing).
 *
 * <p>JFR samples the object at which a thread's allocation buffer ends. If all frames allocate the
 * same, buffers soon end at the same few objects. So after each buffer's worth of the game's
 * garbage, this allocates a random amount of padding, which moves the end. A thread that makes no
 * garbage gets no padding.
 *
 * <p>Only the thread that is ending a frame may call it.
 */
final class SampleJitter {
  /** The JVM's buffers vary in size, and a busy thread's have about this many bytes. */
  private static final long USUAL_BUFFER_BYTES = 1 << 20;

  /** Padding can shift the end only past objects that are smaller than the padding's limit. */
  private static final int LIMIT_DIVISOR = 16;

  private static final int MIN_LIMIT = 4096;

  /**
   * Padding comes in pieces, since the JVM enlarges a new buffer by the size of its first object.
   */
  private static final int PIECES_IN_LIMIT = 64;

  private static final int ARRAY_HEADER_BYTES = 16;

  /** Reading the thread's counter in every frame would slow a simulation. */
  private static final int MAX_FRAMES_BETWEEN_READINGS = 64;

  private final long bufferBytes;
  private final int limit;
  private final Random random = new Random(1);

  private long threadId = -1;
  private long bytesAtPadding;
  private long framesSincePadding;
  private long nextReading;

  @SuppressWarnings("UnusedVariable") // Without a volatile write, the JIT would allocate nothing.
  private volatile byte @Nullable [] lastPiece;

  SampleJitter(long bufferBytes) {
    this.bufferBytes = bufferBytes;
    limit = (int) Math.max(MIN_LIMIT, Math.min(bufferBytes, USUAL_BUFFER_BYTES) / LIMIT_DIVISOR);
  }

  static SampleJitter forThisJvm() {
    String size = "false".equals(VmOptions.get("ResizeTLAB")) ? VmOptions.get("TLABSize") : null;
    long fixed = size == null ? 0 : Long.parseLong(size);
    return new SampleJitter(fixed > 0 ? fixed : USUAL_BUFFER_BYTES);
  }

  @SuppressWarnings("deprecation") // Thread.threadId came with Java 19.
  void frameEnded() {
    if (!countFrame()) {
      return;
    }
    int bytes = paddingFor(Thread.currentThread().getId(), OwnCost.gameBytesOfCurrentThread());
    if (bytes > 0) {
      pad(bytes);
    }
  }

  /** Returns whether it is time to read the thread's counter. */
  boolean countFrame() {
    return ++framesSincePadding >= nextReading;
  }

  /** Takes all the bytes that the game has allocated on this thread. Returns 0 if none is due. */
  int paddingFor(long thread, long bytes) {
    long allocated = bytes - bytesAtPadding;
    boolean sameCounter = thread == threadId && allocated >= 0;
    long perFrame = sameCounter ? allocated / framesSincePadding : 0;
    boolean due = sameCounter && allocated >= bufferBytes;
    if (due || !sameCounter) {
      threadId = thread;
      bytesAtPadding = bytes;
      framesSincePadding = 0;
    }
    long framesToFill = (bytesAtPadding + bufferBytes - bytes) / Math.max(1, perFrame);
    nextReading = framesSincePadding + Math.min(framesToFill, MAX_FRAMES_BETWEEN_READINGS);
    // A shift by a whole frame's garbage would lead back to the same object.
    return due ? random.nextInt(1 + (int) Math.min(perFrame, limit)) : 0;
  }

  private void pad(int bytes) {
    long mark = OwnCost.beginExact();
    int piece = limit / PIECES_IN_LIMIT;
    for (int left = bytes; left >= ARRAY_HEADER_BYTES; left -= piece) {
      lastPiece = new byte[Math.min(left, piece) - ARRAY_HEADER_BYTES];
    }
    OwnCost.end(mark);
  }
}
