package com.example.contract;

import io.netty.util.internal.ObjectPool;

/** Netty's recycler, through the facade that Netty itself uses. */
public final class NettyDriver implements Driver<NettyDriver.Item> {
  public record Item(ObjectPool.Handle<Item> handle) {}

  private final ObjectPool<Item> pool = ObjectPool.newPool(Item::new);

  @Override
  public Item acquire() {
    return pool.get(); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return pool.get(); // @forget
  }

  @Override
  public void release(Item item) {
    item.handle.recycle(item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    item.handle.recycle(item); // @again
  }
}
