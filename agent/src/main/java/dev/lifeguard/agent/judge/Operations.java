package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.sites.Site;
import org.jspecify.annotations.Nullable;

/** Is told of single operations, on the game's thread, as they happen. */
public interface Operations {
  void acquired(Pool pool, int siteId, @Nullable Site site, Object object);

  void released(Pool pool, int siteId, @Nullable Site site, Object object);

  void swept(Pool pool, long objects, long nanos);
}
