package com.example.contract;

import com.badlogic.gdx.utils.Pool;
import kotlin.Unit;
import ktx.assets.PoolsKt;

/** The calls that KTX's {@code pool()} and {@code pool(item)} compile to. */
public final class KtxDriver implements Driver<KtxDriver.Item> {
  public static final class Item {}

  private final Pool<Item> pool =
      PoolsKt.pool(16, Integer.MAX_VALUE, item -> Unit.INSTANCE, Item::new);

  @Override
  public Item acquire() {
    return PoolsKt.invoke(pool); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return PoolsKt.invoke(pool); // @forget
  }

  @Override
  public void release(Item item) {
    PoolsKt.invoke(pool, item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    PoolsKt.invoke(pool, item); // @again
  }
}
