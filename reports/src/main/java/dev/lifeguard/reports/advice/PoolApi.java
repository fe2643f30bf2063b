package dev.lifeguard.reports.advice;

import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Words;

/** Says how to resize a pool in the words of its own library. */
final class PoolApi {
  private static final String POOL_CORE = "dev.lifeguard.pool.Distributor";

  private PoolApi() {}

  /** Whether the pool keeps, and caps, idle objects for each of several keys. */
  static boolean isKeyed(String poolClass) {
    return poolClass.equals(POOL_CORE) || poolClass.endsWith(".GenericKeyedObjectPool");
  }

  static String resize(Pool pool, long cap) {
    String madeBy = pool.facts().madeBy();
    String type = Words.simpleName(pool.type()).replace('$', '.');
    return madeBy == null
        ? ownPool(pool.facts().poolClass(), cap)
        : Words.simpleName(madeBy) + " made this pool for the game. " + via(madeBy, type, cap);
  }

  private static String ownPool(String poolClass, long cap) {
    if (isKeyed(poolClass)) {
      return "Cap it at "
          + cap
          + " idle objects of a type, and prewarm no more than that over all types: "
          + (poolClass.equals(POOL_CORE)
              ? "PoolSettings.defaults().maxIdle(" + cap + "), then prewarm(each, types)."
              : "setMaxIdlePerKey(" + cap + "), then addObjects(key, count).");
    }
    String aim = "Cap it at " + cap + " idle objects and prewarm " + cap;
    String byHand = ", then free(...) " + cap + " new objects while loading.";
    if (poolClass.startsWith("com.badlogic.gdx.")) {
      return aim + ": new Pool<>(" + cap + ", " + cap + "), then fill(" + cap + ") while loading.";
    }
    if (poolClass.startsWith("arc.") || poolClass.startsWith("com.almasb.fxgl.")) {
      return aim + ": new Pool<>(" + cap + ", " + cap + ")" + byHand;
    }
    if (poolClass.startsWith("com.esotericsoftware.") && poolClass.endsWith(".util.Pool")) {
      return aim + ": new Pool<>(threadSafe, softReferences, " + cap + ")" + byHand;
    }
    if (poolClass.endsWith(".GenericObjectPool")) {
      return aim + ": setMaxIdle(" + cap + "), then addObjects(" + cap + ").";
    }
    if (poolClass.endsWith(".Recycler")) {
      return "Cap it at " + cap + " idle objects for each thread: new Recycler<>(" + cap + ").";
    }
    return aim + " while loading.";
  }

  private static String via(String madeBy, String type, long cap) {
    String aim = "Cap it at " + cap + " idle objects";
    String sizes = cap + ", " + cap;
    String maker = madeBy.split("\\$", -1)[0];
    return switch (maker) {
      case "com.badlogic.gdx.utils.Pools" ->
          aim
              + " and prewarm it before its first use: Pools.get("
              + type
              + ".class, "
              + cap
              + ").fill("
              + cap
              + ").";
      case "com.badlogic.gdx.utils.PoolManager" ->
          aim
              + " and prewarm it: addPool("
              + type
              + ".class, new DefaultPool<>("
              + type
              + "::new, "
              + sizes
              + ")), then getPool("
              + type
              + ".class).fill("
              + cap
              + ").";
      case "com.badlogic.ashley.core.PooledEngine" ->
          aim
              + ": pass "
              + cap
              + " as "
              + (type.endsWith("PooledEntity") ? "entityPoolMaxSize" : "componentPoolMaxSize")
              + " to new PooledEngine(...).";
      case "arc.util.pooling.Pools" ->
          aim
              + " before its first use: Pools.get("
              + type
              + ".class, "
              + type
              + "::new, "
              + cap
              + ").";
      case "com.almasb.fxgl.core.pool.Pools" ->
          aim
              + " before its first use: Pools.set("
              + type
              + ".class, new ReflectionPool<>("
              + type
              + ".class, "
              + sizes
              + ")).";
      default -> aim + " if the library lets you; if not, there is nothing to change in the game.";
    };
  }
}
