package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.performance.size.CreationSize;
import java.util.List;

/** A reported pool for tests that need one only to make findings. */
public final class TestPools {
  private TestPools() {}

  public static ReportedPool ofBullets() {
    PoolCatalog.RegisteredPool registered =
        Catalog.withBuiltInLibraries().pools().poolsOfClass("com/badlogic/gdx/utils/Pool").get(0);
    return new ReportedPool(
        1,
        new PoolCreationSite(registered, "Pool", null, null, false),
        "a.Bullet",
        "Bullet",
        16,
        new CreationSize(null, List.of(), object -> 0),
        false,
        null,
        name -> null);
  }
}
