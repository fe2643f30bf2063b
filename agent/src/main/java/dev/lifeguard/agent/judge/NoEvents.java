package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Site;
import org.jspecify.annotations.Nullable;

/** For a judge whose operations are not recorded. */
public final class NoEvents implements OperationListener {
  @Override
  public void acquired(
      ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {}

  @Override
  public void released(
      ReportedPool pool, int siteId, @Nullable Site site, Object object, int weight) {}

  @Override
  public void swept(ReportedPool pool, long objects, long nanos) {}

  @Override
  public void misused(Finding finding) {}

  @Override
  public boolean writesAtOnce(ReportedPool pool) {
    return false;
  }
}
