package com.example.kit;

import com.badlogic.gdx.utils.Pool;
import java.util.function.Supplier;

/** The libGDX pool that a game would write as an anonymous class. */
public class MakerPool<T> extends Pool<T> {
  private final Supplier<T> maker;

  public MakerPool(Supplier<T> maker) {
    this(maker, Integer.MAX_VALUE);
  }

  public MakerPool(Supplier<T> maker, int max) {
    super(16, max);
    this.maker = maker;
  }

  @Override
  protected T newObject() {
    return maker.get();
  }
}
