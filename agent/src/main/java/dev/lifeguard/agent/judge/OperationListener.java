package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import org.jspecify.annotations.Nullable;

/**
 * Callbacks for the acquires, releases and sweeps that become events. They run on the game's
 * thread.
 */
public interface OperationListener {
  void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object);

  void released(ReportedPool pool, int siteId, @Nullable Site site, Object object);

  void swept(ReportedPool pool, long objects, long nanos);
}
