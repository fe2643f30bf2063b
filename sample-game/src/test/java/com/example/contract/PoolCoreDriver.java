package com.example.contract;

import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.Pooled;

/** Lifeguard's own pool. */
public final class PoolCoreDriver implements Driver<PoolCoreDriver.Item> {
  public static final class Item extends Pooled<String> {
    Item(String type) {
      super(type);
    }
  }

  private final Generator<String, Void, Item> pool =
      new Generator<>(Item::new, (item, nothing) -> {});

  @Override
  public Item acquire() {
    return pool.acquire("cod", null); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return pool.acquire("cod", null); // @forget
  }

  @Override
  public void release(Item item) {
    item.release(); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    item.release(); // @again
  }
}
