package com.example.contract;

import arc.util.pooling.Pools;

/** Arc, through the stand-in that has its names. */
public final class ArcDriver implements Driver<ArcDriver.Item> {
  public static final class Item {}

  @Override
  public Item acquire() {
    return Pools.obtain(Item.class, Item::new); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return Pools.obtain(Item.class, Item::new); // @forget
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
