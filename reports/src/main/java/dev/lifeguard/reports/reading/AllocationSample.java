package dev.lifeguard.reports.reading;

import java.util.List;

/**
 * The parts of a {@code jdk.ObjectAllocationSample} or {@code jdk.ObjectAllocationOutsideTLAB} that
 * are not plain fields.
 *
 * @param type a binary name, or such as {@code byte[]}
 * @param stack innermost first
 */
public record AllocationSample(long threadId, String threadName, String type, List<Frame> stack) {

  /** {@code line} is 0 or less if it is unknown. */
  public record Frame(String className, String method, int line) {}
}
