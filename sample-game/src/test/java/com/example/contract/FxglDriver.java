package com.example.contract;

import com.almasb.fxgl.core.pool.Pools;

/** FXGL's global pools. */
public final class FxglDriver implements Driver<FxglDriver.Item> {
  public static final class Item {}

  @Override
  public Item acquire() {
    return Pools.obtain(Item.class); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return Pools.obtain(Item.class); // @forget
  }

  @Override
  public void release(Item item) {
    Pools.free(item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    Pools.free(item); // @again
  }
}
