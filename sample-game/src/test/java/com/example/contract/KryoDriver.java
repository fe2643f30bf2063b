package com.example.contract;

import com.esotericsoftware.kryo.util.Pool;

/** Kryo 5. */
public final class KryoDriver implements Driver<KryoDriver.Item> {
  public static final class Item {}

  private final Pool<Item> pool =
      new Pool<>(true, false) {
        @Override
        protected Item create() {
          return new Item();
        }
      };

  @Override
  public Item acquire() {
    return pool.obtain(); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return pool.obtain(); // @forget
  }

  @Override
  public void release(Item item) {
    pool.free(item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    pool.free(item); // @again
  }
}
