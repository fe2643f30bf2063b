package com.example.libraries;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.World;
import com.example.kit.Garbage;

/** Plays Box2D well, or destroys a body twice as two contacts in one step would. */
public final class Physics {
  private Physics() {}

  public static void main(String[] args) {
    World world = new World(new Vector2(0, -10), true);
    CircleShape ball = new CircleShape();
    world.createBody(new BodyDef()).createFixture(ball, 0);
    if (args[0].equals("twice")) {
      Body body = world.createBody(new BodyDef()); // @acquire
      world.destroyBody(body); // @first
      world.destroyBody(body); // @again
      // The native heap is corrupt from here on.
      Runtime.getRuntime().halt(0);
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
}
