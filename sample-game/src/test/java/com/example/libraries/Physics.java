package com.example.libraries;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.World;
import com.example.kit.Garbage;
import java.util.ArrayDeque;
import java.util.Deque;

/** Plays Box2D well, loses bodies, or destroys one twice as two contacts in one step would. */
public final class Physics {
  static World keptToTheEnd;

  private Physics() {}

  public static void main(String[] args) {
    World world = new World(new Vector2(0, -10), true);
    keptToTheEnd = world;
    CircleShape ball = new CircleShape();
    world.createBody(new BodyDef()).createFixture(ball, 0);
    if (args[0].equals("twice")) {
      Body body = world.createBody(new BodyDef()); // @acquire
      world.destroyBody(body); // @first
      world.destroyBody(body); // @again
      // The native heap is corrupt from here on.
      Runtime.getRuntime().halt(0);
    }
    if (args[0].equals("shots")) {
      shoot(world, ball, args[1].equals("careless"));
      return;
    }
    for (int i = 0; i < 500; i++) {
      Body body = world.createBody(new BodyDef());
      body.destroyFixture(body.createFixture(ball, 1));
      body.createFixture(ball, 1);
      world.step(1 / 60f, 6, 2);
      world.destroyBody(body);
    }
    world.dispose();
    Garbage.collect();
  }

  /** Only the world holds the walls, which come from the same line as the shots. */
  private static void shoot(World world, CircleShape shape, boolean careless) {
    for (int wall = 0; wall < 40; wall++) {
      create(world, shape);
    }
    Deque<Body> shots = new ArrayDeque<>();
    for (int i = 0; i < 610; i++) {
      shots.add(create(world, shape));
      Body spent = shots.size() > 10 ? shots.remove() : null;
      if (spent != null && !(careless && i % 2 == 0)) {
        world.destroyBody(spent);
      }
    }
    world.dispose();
  }

  private static Body create(World world, CircleShape shape) {
    Body body = world.createBody(new BodyDef()); // @shot
    body.createFixture(shape, 1);
    return body;
  }
}
