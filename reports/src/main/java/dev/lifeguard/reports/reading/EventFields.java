package dev.lifeguard.reports.reading;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One event of docs/events.md, whichever parser read it. A missing field is null, 0 or false. */
public interface EventFields {
  String RUN = "lifeguard.Run";
  String POOL_STATISTICS = "lifeguard.PoolStatistics";
  String POOL_SAMPLE = "lifeguard.PoolSample";
  String SITE_STATISTICS = "lifeguard.SiteStatistics";
  String POOL_CALLS = "lifeguard.PoolCalls";
  String FINDING_DETAILS = "lifeguard.FindingDetails";

  /** In format 1 it has the fields of {@link #FINDING_DETAILS}, and later only a summary. */
  String FINDING = "lifeguard.Finding";

  String NOTE = "lifeguard.Note";
  String SWEEP = "lifeguard.Sweep";
  String INTERVAL = "lifeguard.Interval";
  String FRAME_STATISTICS = "lifeguard.FrameStatistics";
  String LONG_FRAME = "lifeguard.LongFrame";
  String OWN_COLLECTION = "lifeguard.OwnCollection";
  String GAME_PACKAGE = "lifeguard.GamePackage";
  String SOURCE_FILE = "lifeguard.SourceFile";
  String GARBAGE_COLLECTION = "jdk.GarbageCollection";
  String ALLOCATION_SAMPLE = "jdk.ObjectAllocationSample";
  String ALLOCATION_OUTSIDE_TLAB = "jdk.ObjectAllocationOutsideTLAB";

  /** The event types that a report is made from. A parser can skip all others. */
  Set<String> TYPES =
      Set.of(
          RUN,
          POOL_STATISTICS,
          POOL_SAMPLE,
          SITE_STATISTICS,
          POOL_CALLS,
          FINDING_DETAILS,
          FINDING,
          NOTE,
          SWEEP,
          INTERVAL,
          FRAME_STATISTICS,
          LONG_FRAME,
          OWN_COLLECTION,
          GAME_PACKAGE,
          SOURCE_FILE,
          GARBAGE_COLLECTION,
          ALLOCATION_SAMPLE,
          ALLOCATION_OUTSIDE_TLAB);

  /** The name of the event's type. */
  String type();

  /** A text field. A number is given in decimal. */
  @Nullable String text(String field);

  /** A count, an id or a size in bytes. */
  long number(String field);

  /** A boolean field. */
  boolean flag(String field);

  /**
   * A timestamp, such as {@code startTime}, in nanoseconds since 1970, or a span in nanoseconds.
   */
  long nanos(String field);

  /** The thread, class and stack of an allocation sample, or null if they cannot be read. */
  @Nullable AllocationSample allocationSample();
}
