package dev.lifeguard.reports.advice;

import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Pool;

/** Says how to resize a pool in the words of its own library. */
final class PoolApi {
  private static final String POOL_CORE = "dev.lifeguard.pool.Distributor";
  private static final String KEYED_COMMONS =
      "org.apache.commons.pool2.impl.GenericKeyedObjectPool";

  private static final String CAP = "Cap it at {n} idle objects";
  private static final String CAP_AND_PREWARM = CAP + " and prewarm {n}";
  private static final String CAP_EACH_TYPE =
      CAP + " of a type, and prewarm no more than that in all";
  private static final String FREE_NEW = ", then free(...) {n} new objects while loading.";

  private PoolApi() {}

  /** Whether the pool keeps, and caps, idle objects for each of several keys. */
  static boolean isKeyed(String poolClass) {
    return poolClass.equals(POOL_CORE) || poolClass.equals(KEYED_COMMONS);
  }

  static String resize(Pool pool, long cap) {
    String madeBy = pool.facts().madeBy();
    String type = sourceName(pool.type());
    String template =
        madeBy == null
            ? ownPool(pool.facts().poolClass())
            : sourceName(madeBy) + " made this pool for the game. " + via(madeBy, type);
    return template.replace("{n}", Long.toString(cap)).replace("{type}", type);
  }

  private static String ownPool(String poolClass) {
    return switch (poolClass) {
      case POOL_CORE ->
          CAP_EACH_TYPE + ": PoolSettings.defaults().maxIdle({n}), then prewarm(each, types).";
      case KEYED_COMMONS -> CAP_EACH_TYPE + ": setMaxIdlePerKey({n}), then addObjects(key, count).";
      case "org.apache.commons.pool2.impl.GenericObjectPool" ->
          CAP_AND_PREWARM + ": setMaxIdle({n}), then addObjects({n}).";
      case "com.badlogic.gdx.utils.Pool" ->
          CAP_AND_PREWARM + ": new Pool<>({n}, {n}), then fill({n}) while loading.";
      case "arc.util.pooling.Pool", "com.almasb.fxgl.core.pool.Pool" ->
          CAP_AND_PREWARM + ": new Pool<>({n}, {n})" + FREE_NEW;
      case "com.esotericsoftware.kryo.util.Pool", "com.esotericsoftware.kryo.kryo5.util.Pool" ->
          CAP_AND_PREWARM + ": new Pool<>(threadSafe, softReferences, {n})" + FREE_NEW;
      case "io.netty.util.Recycler" -> CAP + " for each thread: new Recycler<>({n}).";
      default -> CAP_AND_PREWARM + " while loading.";
    };
  }

  private static String via(String madeBy, String type) {
    return switch (madeBy.split("\\$", -1)[0]) {
      case "com.badlogic.gdx.utils.Pools" ->
          CAP_AND_PREWARM + ", before its first use: Pools.get({type}.class, {n}).fill({n}).";
      case "com.badlogic.gdx.utils.PoolManager" ->
          CAP_AND_PREWARM
              + ": addPool({type}.class, new DefaultPool<>({type}::new, {n}, {n})),"
              + " then getPool({type}.class).fill({n}).";
      case "com.badlogic.ashley.core.PooledEngine" ->
          type.endsWith("PooledEntity")
              ? CAP + ": pass {n} as entityPoolMaxSize to new PooledEngine(...)."
              : CAP + ": pass {n} as componentPoolMaxSize to new PooledEngine(...).";
      case "arc.util.pooling.Pools" ->
          CAP + ", before its first use: Pools.get({type}.class, {type}::new, {n}).";
      case "com.almasb.fxgl.core.pool.Pools" ->
          CAP + ", before its first use: Pools.set({type}.class, new Pool<>({n}, {n}) {...}).";
      default -> CAP + " if the library lets you; if not, there is nothing to change in the game.";
    };
  }

  private static String sourceName(String binaryName) {
    return Formats.simpleName(binaryName).replace('$', '.');
  }
}
