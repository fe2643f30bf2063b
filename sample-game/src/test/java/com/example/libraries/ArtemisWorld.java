package com.example.libraries;

import com.artemis.PooledComponent;
import com.artemis.World;

/** Deletes entities, whose components come back only when the world is next processed. */
public final class ArtemisWorld {
  public static final class Health extends PooledComponent {
    @Override
    protected void reset() {}
  }

  private ArtemisWorld() {}

  public static void main(String[] args) {
    World world = new World();
    for (int i = 0; i < 100; i++) {
      int entity = world.create();
      world.edit(entity).create(Health.class); // @create
      world.process();
      if (i % 2 == 0) {
        world.edit(entity).remove(Health.class); // @remove
      }
      world.delete(entity);
      world.process(); // @process
    }
  }
}
