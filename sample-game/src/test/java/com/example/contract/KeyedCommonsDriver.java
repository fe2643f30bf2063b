package com.example.contract;

import org.apache.commons.pool2.BaseKeyedPooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericKeyedObjectPool;

/** Commons Pool's keyed pool. */
public final class KeyedCommonsDriver implements Driver<KeyedCommonsDriver.Item> {
  public static final class Item {}

  private static final class Factory extends BaseKeyedPooledObjectFactory<String, Item> {
    @Override
    public Item create(String key) {
      return new Item();
    }

    @Override
    public PooledObject<Item> wrap(Item item) {
      return new DefaultPooledObject<>(item);
    }
  }

  private final GenericKeyedObjectPool<String, Item> pool =
      new GenericKeyedObjectPool<>(new Factory());

  public KeyedCommonsDriver() {
    pool.setMaxTotalPerKey(-1);
  }

  @Override
  public Item acquire() throws Exception {
    return pool.borrowObject("cod"); // @acquire
  }

  @Override
  public Item acquireToForget() throws Exception {
    return pool.borrowObject("cod"); // @forget
  }

  @Override
  public void release(Item item) throws Exception {
    pool.returnObject("cod", item); // @first
  }

  @Override
  public void releaseAgain(Item item) throws Exception {
    pool.returnObject("cod", item); // @again
  }
}
