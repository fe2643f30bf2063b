package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import org.jspecify.annotations.Nullable;

/** Is told of single operations, on the game's thread, as they happen. */
public interface OperationListener {
  void acquired(ReportedPool pool, int siteId, @Nullable Site site, Object object);

  void released(ReportedPool pool, int siteId, @Nullable Site site, Object object);

  void swept(ReportedPool pool, long objects, long nanos);
}
