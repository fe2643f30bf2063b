package com.example.contract;

import com.artemis.ComponentMapper;
import com.artemis.ComponentPool;
import com.artemis.PooledComponent;
import com.artemis.World;
import java.lang.reflect.Field;
import java.lang.reflect.Method;

/** A pooled component of artemis-odb. */
public final class ArtemisDriver implements Driver<ArtemisDriver.Item> {
  public static final class Item extends PooledComponent {
    private int entity;

    @Override
    protected void reset() {}
  }

  private final World world = new World();
  private final ComponentMapper<Item> mapper = world.getMapper(Item.class);
  private int entity;

  @Override
  public Item acquire() {
    return attach(mapper.create(newEntity())); // @acquire
  }

  @Override
  public Item acquireToForget() {
    return attach(mapper.create(newEntity())); // @forget
  }

  @Override
  public void release(Item item) {
    mapper.remove(item.entity); // @first
  }

  @Override
  public void releaseAgain(Item item) throws ReflectiveOperationException {
    // A mapper ignores a second removal, so only the hidden pool can be given the fault.
    Field pool = ComponentMapper.class.getDeclaredField("pool");
    Method free = ComponentPool.class.getDeclaredMethod("free", PooledComponent.class);
    pool.setAccessible(true);
    free.setAccessible(true);
    free.invoke(pool.get(mapper), item); // @again
  }

  private int newEntity() {
    entity = world.create();
    return entity;
  }

  private Item attach(Item item) {
    item.entity = entity;
    return item;
  }
}
