package com.example.contract;

import io.netty.util.Recycler;

/** Netty's recycler, with the deprecated release that may never reach the handle. */
public final class OldNettyDriver implements Driver<OldNettyDriver.Item> {
  public record Item(Recycler.Handle<Item> handle) {}

  private final Recycler<Item> pool =
      new Recycler<>() {
        @Override
        protected Item newObject(Handle<Item> handle) {
          return new Item(handle);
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
    pool.recycle(item, item.handle); // @first
  }

  @Override
  public void releaseAgain(Item item) {
    pool.recycle(item, item.handle); // @again
  }
}
