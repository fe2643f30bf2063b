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

import java.util.ArrayList;
import java.util.List;

/** libGDX, and the libraries that are built on its {@code Pool}: Box2D, gdx-ai, Ashley and KTX. */
final class LibGdx {
  private static final String GDX = "com.badlogic.gdx.";
  private static final String UTILS = GDX + "utils.";
  private static final String ARRAY = "Lcom/badlogic/gdx/utils/Array;";
  private static final String SCENE = GDX + "scenes.scene2d.";
  private static final String G2D = GDX + "graphics.g2d.";
  private static final String BOX2D = GDX + "physics.box2d.";
  private static final String AI = GDX + "ai.";
  private static final String ASHLEY = "com.badlogic.ashley.core.";

  private static final String NOT_RESIZABLE =
      "Its cap cannot be changed, so there is nothing to do in the game.";

  private LibGdx() {}

  static Library library() {
    PoolDescription.Builder pool =
        PoolDescription.of(UTILS + "Pool")
            .with(ACQUIRE, "obtain()")
            .with(RELEASE, "free")
            .with(RELEASE_EACH, "freeAll")
            .with(CREATE, "newObject()")
            .with(CLEAR, "clear()")
            // Old versions have no discard(), and KTX overrides it without calling super.
            .idleField("freeObjects")
            .maxField("max")
            .pooling(UTILS + "Pool$Poolable");
    addUtilities(pool);
    addScene2d(pool);
    addGraphics(pool);
    addExtensions(pool);
    addAshley(pool);
    List<PoolDescription> pools = new ArrayList<>(List.of(pool.build()));
    pools.addAll(LibGdxDisposables.descriptions());
    return new Library(
        "libGDX",
        List.of(GDX, "com.badlogic.ashley.", "ktx."),
        pools,
        List.of(UTILS + "Pools"),
        List.of(
            // Each of these is simply dropped with the actor, text, tree or queue that holds it.
            SCENE + "Action",
            SCENE + "Stage$TouchFocus",
            SCENE + "ui.Cell",
            SCENE + "ui.Table$DebugRect",
            G2D + "GlyphLayout$GlyphRun",
            GDX + "Net$HttpRequest",
            UTILS + "QuadTreeFloat",
            AI + "msg.Telegram"),
        resizeRules());
  }

  private static List<ResizeRule> resizeRules() {
    String own = CAP_AND_PREWARM + ": `new Pool<>({n}, {n})`";
    // Pools.get ignores its cap if the pool exists, as many do from the start in 1.14.
    String shared =
        CAP_AND_PREWARM
            + ", before its first use: `Pools.set({type}.class, new ReflectionPool<>({type}.class, {n}, {n}))`, then ";
    String fixed = "Its cap cannot be changed. After a burst, drop its idle objects with ";
    String manager = UTILS + "PoolManager";
    return List.of(
        ResizeRule.of(UTILS + "Pool", CAP + ": `new ParticleEffectPool(effect, {n}, {n})`.")
            .forTypesIn("com.badlogic.gdx.graphics.g2d.ParticleEffectPool$"),
        ResizeRule.of(UTILS + "Pool", own + ", then `fill({n})` while loading.").ifPoolHas("fill"),
        ResizeRule.of(UTILS + "Pool", own + THEN_FREE_NEW),
        ResizeRule.of(UTILS + "Pools", shared + "`Pools.get({type}.class).fill({n})`.")
            .ifPoolHas("fill"),
        ResizeRule.of(UTILS + "Pools", shared + "`Pools.free(new {type}())` {n} times."),
        // A manager throws if it is given a second pool for a class.
        ResizeRule.of(manager, fixed + "`Actions.ACTION_POOLS.getPool({type}.class).clear()`.")
            .forTypesIn(SCENE + "actions.")
            .ifMadeByLibraryAlone(),
        ResizeRule.of(manager, NOT_RESIZABLE).ifMadeByLibraryAlone(),
        // Each Stage has a manager of its own for its events.
        ResizeRule.of(manager, NOT_RESIZABLE).forTypesIn(SCENE),
        ResizeRule.of(
            manager,
            CAP_AND_PREWARM
                + ". In place of the call that registers it, use the manager's `addPool({type}.class, new DefaultPool<>({type}::new, {n}, {n}))`, then `getPool({type}.class).fill({n})`."),
        ResizeRule.of(
            ASHLEY + "PooledEngine",
            CAP + ": call PooledEngine's constructor with `entityPoolMaxSize = {n}`."),
        ResizeRule.of(
            ASHLEY + "PooledEngine$ComponentPools",
            CAP + ": call PooledEngine's constructor with `componentPoolMaxSize = {n}`."));
  }

  private static void addUtilities(PoolDescription.Builder pool) {
    pool.with(FACADE, "fill")
        .in(UTILS + "Pools", FACADE, "obtain", "get", "set", "freeAll(" + ARRAY + ")")
        .in(UTILS + "Pools", ROUTE_EACH, "freeAll(" + ARRAY + "Z)")
        .in(UTILS + "Pools", ROUTE, "free")
        .in(UTILS + "PoolManager", FACADE, "obtain*", "free", "clear", "addPool")
        .in(UTILS + "FlushablePool", FACADE, "flush")
        .in(GDX + "net.HttpRequestBuilder", FACADE, "newRequest");
  }

  private static void addScene2d(PoolDescription.Builder pool) {
    pool.in(SCENE + "actions.Actions", FACADE, "*")
        .in(SCENE + "Action", FACADE, "setActor")
        .in(SCENE + "Actor", FACADE, "act", "removeAction", "clearActions", "clear()")
        .in(SCENE + "Stage", FACADE, "act", "clear()")
        .in(SCENE + "ui.Table", FACADE, "<init>", "add", "stack", "row", "columnDefaults")
        .in(SCENE + "ui.Table", FACADE, "obtainCell", "clearChildren", "reset")
        .in(SCENE + "ui.Cell", FACADE, "row");
  }

  /** BitmapFontCache is left out, so that the layouts which it drops are not blamed on the game. */
  private static void addGraphics(PoolDescription.Builder pool) {
    pool.in(G2D + "ParticleEffectPool$PooledEffect", FACADE, "free")
        .pooling(G2D + "ParticleEffectPool$PooledEffect")
        .in(G2D + "GlyphLayout", FACADE, "<init>", "setText", "reset")
        .in(G2D + "GlyphLayout", FACADE, "wrap", "truncate", "parseColorMarkup");
  }

  private static void addExtensions(PoolDescription.Builder pool) {
    pool.in(BOX2D + "World", FACADE, "createBody", "destroyBody")
        .in(BOX2D + "Body", FACADE, "createFixture", "destroyFixture", "reset")
        .pooling(BOX2D + "Body", BOX2D + "Fixture")
        .registries(BOX2D + "World#bodies", BOX2D + "World#fixtures", BOX2D + "World#joints")
        .in(AI + "msg.MessageDispatcher", FACADE, "dispatchMessage", "update", "discharge")
        .in(AI + "msg.MessageDispatcher", FACADE, "clear()", "clearQueue")
        .in(AI + "btree.utils.BehaviorTreeLibrary", FACADE, "createBehaviorTree")
        .in(AI + "btree.utils.BehaviorTreeLibrary", FACADE, "disposeBehaviorTree")
        .in(AI + "btree.utils.BehaviorTreeLibraryManager", FACADE, "createBehaviorTree")
        .in(AI + "btree.utils.BehaviorTreeLibraryManager", FACADE, "disposeBehaviorTree")
        .in("ktx.assets.PoolsKt", FACADE, "invoke");
  }

  private static void addAshley(PoolDescription.Builder pool) {
    pool.in(ASHLEY + "Engine", FACADE, "createEntity", "createComponent", "update")
        .in(ASHLEY + "Engine", FACADE, "removeEntity", "removeAllEntities", "removeEntityInternal")
        .in(ASHLEY + "Engine", FACADE, "processPendingEntityOperations")
        .in(ASHLEY + "Engine", FACADE, "processComponentOperations")
        .in(ASHLEY + "Engine$ComponentOperationHandler", FACADE, "add", "remove")
        .in(ASHLEY + "Engine$ComponentOperation", Role.DEFERRED_CALL, "type")
        .in(ASHLEY + "Engine$EntityOperation", Role.DEFERRED_CALL, "type")
        .in(ASHLEY + "Engine$EntityOperation", Role.DEFERRED_SUBJECT, "entity")
        .in(ASHLEY + "EntityManager$EntityOperation", Role.DEFERRED_CALL, "type")
        // Before 1.7.3, only the pooled engine has the first two.
        .in(ASHLEY + "PooledEngine", FACADE, "createEntity", "createComponent", "clearPools")
        .in(ASHLEY + "EntityManager", FACADE, "removeEntity", "removeAllEntities")
        .in(ASHLEY + "EntityManager", FACADE, "removeEntityInternal", "processPendingOperations")
        .onlyIn(ASHLEY + "EntityManager", Trait.CALLS_OWN_LISTENER, "removeEntityInternal")
        .in(ASHLEY + "Engine$EngineEntityListener", FACADE, "entityRemoved")
        .in(ASHLEY + "Entity", FACADE, "add", "addAndReturn", "addInternal")
        .in(ASHLEY + "Entity", FACADE, "remove", "removeAll", "removeInternal")
        // Not a route: it is offered every component of a pooled entity, pooled or not.
        .in(ASHLEY + "PooledEngine$ComponentPools", FACADE, "obtain", "free", "clear")
        .pooling(ASHLEY + "Component");
  }
}
