package dev.lifeguard.agent.bench;

import com.badlogic.gdx.utils.Pool;
import io.netty.util.Recycler;
import io.netty.util.ResourceLeakTracker;

/** A pooled object with no marker, like {@code Vector2}. */
public class Thing {
  float x;
  float y;

  /** Where Netty's own pooled buffers keep their tracker. */
  ResourceLeakTracker<Thing> tracker;

  static final class Recycled extends Thing {
    final Recycler.Handle<Recycled> handle;

    Recycled(Recycler.Handle<Recycled> handle) {
      this.handle = handle;
    }
  }

  /** Only the return type of its pool's {@code newObject} says that it is pooled. */
  static final class Named extends Thing {}

  /** A pooled object whose class says that it is. */
  public static class Marked extends Thing implements Pool.Poolable {
    @Override
    public void reset() {
      x = 0;
      y = 0;
    }
  }
}
