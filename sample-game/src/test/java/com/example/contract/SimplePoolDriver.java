package com.example.contract;

import dev.lifeguard.pool.SimplePool;

/** Lifeguard's own pool for any class. */
public final class SimplePoolDriver implements Driver<SimplePoolDriver.Item> {
  public static final class Item {}

  private final SimplePool<Item> pool = new SimplePool<>(Item::new);

  @Override
  public Item acquire() {
    return pool.acquire(); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return pool.acquire(); // @forget
  }

  @Override
  public void release(Item item) {
    pool.release(item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    pool.release(item); // @again
  }
}
