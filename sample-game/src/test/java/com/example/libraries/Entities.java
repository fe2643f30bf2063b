package com.example.libraries;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntitySystem;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.ai.msg.MessageDispatcher;
import com.example.kit.Garbage;

/** Plays Ashley and gdx-ai, which keep their pools out of the game's sight. */
public final class Entities {
  public static final class Sound implements Component {}

  public static final class Unpooled implements Component {}

  public static final class Replaced implements Component {}

  public static final class OnAPlainEntity implements Component {}

  public static final class SharedByTwo implements Component {}

  public static final class RemovedLater implements Component {}

  private static final PooledEngine ENGINE = new PooledEngine();

  private Entities() {}

  public static void main(String[] args) {
    playWell();
    replaceComponents();
    attachToPlainEntities();
    shareAComponent();
    shareAComponentDuringAnUpdate();
    sendMessages();
    Garbage.collect();
  }

  private static void playWell() {
    for (int i = 0; i < 300; i++) {
      Entity entity = spawn(ENGINE.createComponent(Sound.class));
      entity.add(new Unpooled());
      switch (i % 3) {
        case 0 -> ENGINE.removeEntity(entity);
        case 1 -> entity.remove(Sound.class);
        default -> ENGINE.removeAllEntities();
      }
    }
  }

  private static void replaceComponents() {
    for (int i = 0; i < 100; i++) {
      Entity entity = spawn(ENGINE.createComponent(Replaced.class)); // @replaced
      entity.add(ENGINE.createComponent(Replaced.class));
      ENGINE.removeEntity(entity);
    }
  }

  private static void attachToPlainEntities() {
    for (int i = 0; i < 100; i++) {
      Entity entity = new Entity();
      entity.add(ENGINE.createComponent(OnAPlainEntity.class)); // @plain
      ENGINE.addEntity(entity);
      ENGINE.removeEntity(entity);
    }
  }

  private static void shareAComponent() {
    Component shared = ENGINE.createComponent(SharedByTwo.class); // @shared-acquire
    Entity first = spawn(shared);
    Entity second = spawn(shared);
    first.remove(SharedByTwo.class); // @shared-first
    ENGINE.removeEntity(second); // @shared-again
  }

  private static void shareAComponentDuringAnUpdate() {
    Component shared = ENGINE.createComponent(RemovedLater.class); // @later-acquire
    Entity first = spawn(shared);
    Entity second = spawn(shared);
    ENGINE.addSystem(
        new EntitySystem() {
          @Override
          public void update(float delta) {
            ENGINE.removeEntity(first); // @later-first
          }
        });
    ENGINE.update(1);
    second.removeAll(); // @later-again
  }

  private static void sendMessages() {
    MessageDispatcher dispatcher = new MessageDispatcher();
    dispatcher.addListener(telegram -> true, 1);
    for (int i = 0; i < 100; i++) {
      dispatcher.dispatchMessage(1);
    }
  }

  private static Entity spawn(Component component) {
    Entity entity = ENGINE.createEntity().add(component);
    ENGINE.addEntity(entity);
    return entity;
  }
}
