package com.example.contract;

import java.util.function.Supplier;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;

/** What a Commons pool needs in order to make objects. */
public final class CommonsFactory<T> extends BasePooledObjectFactory<T> {
  private final Supplier<T> maker;

  public CommonsFactory(Supplier<T> maker) {
    this.maker = maker;
  }

  @Override
  public T create() {
    return maker.get();
  }

  @Override
  public PooledObject<T> wrap(T object) {
    return new DefaultPooledObject<>(object);
  }
}
