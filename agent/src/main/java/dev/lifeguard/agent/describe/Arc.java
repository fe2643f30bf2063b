package dev.lifeguard.agent.describe;

import static dev.lifeguard.agent.describe.ResizeRule.CAP;
import static dev.lifeguard.agent.describe.ResizeRule.CAP_AND_PREWARM;
import static dev.lifeguard.agent.describe.ResizeRule.THEN_FREE_NEW;
import static dev.lifeguard.agent.describe.Role.ACQUIRE;
import static dev.lifeguard.agent.describe.Role.CLEAR;
import static dev.lifeguard.agent.describe.Role.CREATE;
import static dev.lifeguard.agent.describe.Role.FACADE;
import static dev.lifeguard.agent.describe.Role.RELEASE;
import static dev.lifeguard.agent.describe.Role.RELEASE_EACH;
import static dev.lifeguard.agent.describe.Role.ROUTE;
import static dev.lifeguard.agent.describe.Role.ROUTE_EACH;

import java.util.List;

/** Arc, the framework of Mindustry, whose pools descend from libGDX's. */
final class Arc {
  private static final String POOLING = "arc.util.pooling.";
  private static final String SCENE = "arc.scene.";
  private static final String LAYOUT = "arc.graphics.g2d.GlyphLayout";

  private Arc() {}

  static Library library() {
    PoolDescription pool =
        PoolDescription.of(POOLING + "Pool")
            .with(ACQUIRE, "obtain()")
            .with(RELEASE, "free")
            .with(RELEASE_EACH, "freeAll")
            .with(CREATE, "newObject()")
            .with(CLEAR, "clear()")
            .idleField("freeObjects")
            .maxField("max")
            .pooling(POOLING + "Pool$Poolable")
            .in(POOLING + "Pools", FACADE, "obtain", "get", "freeAll(Larc/struct/Seq;)")
            .in(POOLING + "Pools", ROUTE_EACH, "freeAll(Larc/struct/Seq;Z)")
            .in(POOLING + "Pools", ROUTE, "free")
            .in(SCENE + "actions.Actions", FACADE, "*")
            .in(SCENE + "Action", FACADE, "setActor")
            .in(SCENE + "Element", FACADE, "act", "actions", "removeAction", "clearActions")
            .in(SCENE + "Element", FACADE, "clear()")
            .in(SCENE + "Scene", FACADE, "act", "clear()")
            .in(SCENE + "ui.layout.Table", FACADE, "<init>", "add", "row", "obtainCell")
            .in(SCENE + "ui.layout.Table", FACADE, "clearChildren", "reset")
            .in(LAYOUT, FACADE, "obtain", "free", "<init>", "setText", "reset", "wrap", "truncate")
            .in("arc.util.Time", FACADE, "run", "update")
            .build();
    return new Library(
        "Arc",
        // A bare "arc." could be a game's own package.
        List.of("arc.util.", "arc.struct.", SCENE, "arc.graphics.", "arc.math.", "arc.input."),
        List.of(pool),
        // Pools is no shared maker: it is synchronised, so any thread may go through it.
        List.of(),
        List.of(
            SCENE + "Action",
            SCENE + "ui.layout.Cell",
            LAYOUT + "$GlyphRun",
            "arc.util.Time$DelayRun"),
        List.of(
            ResizeRule.of(
                POOLING + "Pool", CAP_AND_PREWARM + ": `new Pool<>({n}, {n})`" + THEN_FREE_NEW),
            ResizeRule.of(
                POOLING + "Pools",
                CAP + ", before its first use: `Pools.get({type}.class, {type}::new, {n})`.")));
  }
}
