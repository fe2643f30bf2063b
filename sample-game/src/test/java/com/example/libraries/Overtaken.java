package com.example.libraries;

import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.PooledEngine;

/** Asks twice for one removal. An old Ashley does both, and the later one first. */
public final class Overtaken {
  private Overtaken() {}

  public static void main(String[] args) {
    PooledEngine engine = new PooledEngine();
    Entity player = engine.createEntity(); // @acquire
    engine.addEntity(player);
    engine.addSystem(
        new EntitySystem() {
          @Override
          public void update(float delta) {
            engine.removeEntity(player); // @first
            engine.removeAllEntities(); // @again
          }
        });
    engine.update(1);
  }
}
