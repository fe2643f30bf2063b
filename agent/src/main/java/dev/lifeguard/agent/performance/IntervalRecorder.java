package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.ledger.base.OwnCost;
import dev.lifeguard.agent.performance.events.IntervalEvent;
import dev.lifeguard.agent.performance.frames.FrameTimer;
import org.jspecify.annotations.Nullable;

/**
 * Reads the JVM's counters and the frame timer, and writes what changed as an interval's events.
 */
final class IntervalRecorder {
  private final CollectionTotals collections;
  private final CoverageNotes notes;
  private final @Nullable AllocationCounter allocation;
  private final @Nullable CollectionBlame blame;
  private final long lastOldThreadId;
  private final long framesAtStart;
  private @Nullable FrameRecorder frames;
  private long intervalStart;

  /** Loads the management classes, and starts the first interval. Touches no event. */
  IntervalRecorder(@Nullable FrameTimer timer, CollectionTotals collections, CoverageNotes notes) {
    this.notes = notes;
    this.collections = collections;
    PauseCounters counters = collections.counters();
    blame = counters == null ? null : new CollectionBlame(counters);
    allocation =
        ModuleLayer.boot().findModule("jdk.management").isPresent()
            ? new AllocationCounter()
            : null;
    OwnCost.countIn(allocation);
    if (allocation != null) {
      allocation.sinceLastCall();
    }
    lastOldThreadId = allocation == null ? Long.MAX_VALUE : allocation.highestThreadId();
    framesAtStart = timer == null ? 0 : timer.count();
    intervalStart = System.nanoTime();
  }

  long elapsed() {
    return System.nanoTime() - intervalStart;
  }

  /** Ends the interval and starts the next. */
  IntervalEvent write(@Nullable FrameTimer timer, boolean all) {
    IntervalEvent event = new IntervalEvent();
    if (allocation != null && allocation.isAvailable()) {
      AllocationCounter.Allocated allocated = allocation.sinceLastCall();
      if (blame != null && blame.isAgents(allocated)) {
        OwnCollections.causedAllSince(intervalStart);
      }
      event.allocated = allocated.games();
      event.allocationKnown = true;
    } else {
      notes.add(
          "Garbage was not measured: that needs the module jdk.management, with its count of"
              + " each thread's allocation switched on.");
    }
    long frameCount = timer == null ? 0 : timer.count();
    event.elapsed = elapsed();
    intervalStart += event.elapsed;
    event.heapUsed = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    event.lastOldThreadId = lastOldThreadId;
    collections.writeTo(event);
    if (timer != null) {
      frames = frames != null ? frames : new FrameRecorder(timer, framesAtStart);
      frames.write(event, frameCount, all);
    }
    event.commit();
    return event;
  }
}
