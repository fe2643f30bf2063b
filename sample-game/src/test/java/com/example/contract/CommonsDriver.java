package com.example.contract;

import org.apache.commons.pool2.ObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** Commons Pool's plain pool, called through its interface. */
public final class CommonsDriver implements Driver<CommonsDriver.Item> {
  public static final class Item {}

  private final ObjectPool<Item> pool;

  public CommonsDriver() {
    GenericObjectPool<Item> unbounded = new GenericObjectPool<>(new CommonsFactory<>(Item::new));
    unbounded.setMaxTotal(-1);
    pool = unbounded;
  }

  @Override
  public Item acquire() throws Exception {
    return pool.borrowObject(); // @acquire
  }

  @Override
  public Item acquireToForget() throws Exception {
    return pool.borrowObject(); // @forget
  }

  @Override
  public void release(Item item) throws Exception {
    pool.returnObject(item); // @first
  }

  @Override
  public void releaseAgain(Item item) throws Exception {
    pool.returnObject(item); // @again
  }
}
