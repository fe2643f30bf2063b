package com.example.contract;

import com.esotericsoftware.kryo.kryo5.util.Pool;

/** Kryo 5, as the kryo5 artifact relocates it. */
public final class RelocatedKryoDriver implements Driver<RelocatedKryoDriver.Item> {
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
