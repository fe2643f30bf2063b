package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks for the calls that become events. They run on the game's thread, during the call. A
 * weight is the number of operations that a sample stands for.
 */
public interface OperationListener {
  /**
   * Whether this pool's events are written during the call, and so get their own time and stack.
   */
  boolean writesAtOnce(ReportedPool pool);

  void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight);

  void released(ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight);

  void swept(ReportedPool pool, long objects, long nanos);

  /** The call in progress is the first occurrence of this finding. */
  void misused(Finding finding);
}
