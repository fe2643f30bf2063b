package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.reading.WeightedSample.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Removes the bias of JFR's samples against arrays that take a noticeable part of a thread's
 * allocation buffer (TLAB).
 *
 * <p>JFR samples the object for which a new buffer is taken. That would be fair if it were the
 * first object that did not fit. But the JVM puts a large object outside the buffer, and goes on
 * filling the buffer with small ones, of which the last is then sampled for all. So the buffer's
 * bytes are moved to the first object that was put outside it.
 */
final class TlabCorrection {
  /** The most time between the two events of one object. */
  private static final long SAME_OBJECT_NANOS = 100_000;

  private TlabCorrection() {}

  /** Takes one thread's samples in the order of time, and returns them with fair weights. */
  static List<WeightedSample> apply(List<WeightedSample> samples) {
    List<WeightedSample> fair = new ArrayList<>(samples);
    int firstOfBuffer = 0;
    long outsideBytes = 0;
    for (int i = 0; i < samples.size(); i++) {
      WeightedSample sample = samples.get(i);
      if (sample.kind() == Kind.OUTSIDE_TLAB) {
        outsideBytes += sample.weight();
        continue;
      }
      // A sample's weight includes what was put outside, which has its own events.
      long own = sizeIfOutside(samples, i);
      long buffer = Math.max(0, sample.weight() - outsideBytes - own);
      outsideBytes = -own;
      fair.set(i, sample.withWeight(buffer));
      if (buffer > 0) {
        swapWithFirstOutside(fair, firstOfBuffer, i);
        firstOfBuffer = i + 1;
      }
    }
    return fair;
  }

  /** JFR writes an object's sample just before it says that the object was put outside. */
  private static long sizeIfOutside(List<WeightedSample> samples, int index) {
    WeightedSample next = index + 1 < samples.size() ? samples.get(index + 1) : null;
    return next != null
            && next.kind() == Kind.OUTSIDE_TLAB
            && next.origin().equals(samples.get(index).origin())
            && next.nanos() - samples.get(index).nanos() < SAME_OBJECT_NANOS
        ? next.weight()
        : 0;
  }

  /** An object that is larger than the whole buffer never had a part in it. */
  private static void swapWithFirstOutside(List<WeightedSample> samples, int from, int refill) {
    WeightedSample buffer = samples.get(refill);
    for (int i = from; i < refill; i++) {
      WeightedSample outside = samples.get(i);
      if (outside.kind() == Kind.OUTSIDE_TLAB && outside.weight() < buffer.weight()) {
        samples.set(i, outside.withWeight(buffer.weight()));
        samples.set(refill, buffer.withWeight(outside.weight()));
        return;
      }
    }
  }
}
