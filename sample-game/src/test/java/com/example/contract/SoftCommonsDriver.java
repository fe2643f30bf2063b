package com.example.contract;

import org.apache.commons.pool2.impl.SoftReferenceObjectPool;

/** Commons Pool's pool of soft references. */
public final class SoftCommonsDriver implements Driver<SoftCommonsDriver.Item> {
  public static final class Item {}

  private final SoftReferenceObjectPool<Item> pool =
      new SoftReferenceObjectPool<>(new CommonsFactory<>(Item::new));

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
