package dev.lifeguard.agent.describe;

import java.util.List;

/**
 * The libraries whose pools are watched with no set-up.
 *
 * <p>A game's line travels only along an unbroken chain of described methods, so each description
 * lists every facade between a public call and the pool, private ones too. This runs before the
 * game's {@code main}: it uses no lambda, and joins only constant strings.
 */
public final class Libraries {
  private Libraries() {}

  public static List<Library> all() {
    return List.of(
        PoolCore.library(),
        LibGdx.library(),
        Artemis.library(),
        Arc.library(),
        JMonkeyEngine.library(),
        Fxgl.library(),
        Kryo.library(),
        CommonsPool.library(),
        Netty.library(Netty.ROOT));
  }
}
