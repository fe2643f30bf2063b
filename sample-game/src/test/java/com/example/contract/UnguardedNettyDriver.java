package com.example.contract;

import io.netty.util.Recycler;

/** Netty's recycler, with the release that skips its atomic check. */
public final class UnguardedNettyDriver implements Driver<UnguardedNettyDriver.Item> {
  public record Item(Recycler.EnhancedHandle<Item> handle) {}

  private final Recycler<Item> pool =
      new Recycler<>() {
        @Override
        protected Item newObject(Handle<Item> handle) {
          return new Item((EnhancedHandle<Item>) handle);
        }
      };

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
    item.handle.unguardedRecycle(item); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    item.handle.unguardedRecycle(item); // @again
  }
}
