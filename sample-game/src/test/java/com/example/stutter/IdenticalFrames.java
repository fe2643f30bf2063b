package com.example.stutter;

import com.badlogic.gdx.ApplicationAdapter;

/** Each frame allocates exactly the same: 960 bytes of sparks, and an array of 616 bytes. */
public final class IdenticalFrames extends ApplicationAdapter {
  public static final class Spark {
    float x;
    float y;
    float z;
  }

  public static void main(String[] args) throws Exception {
    IdenticalFrames game = new IdenticalFrames();
    game.render();
    Hitches.awaitRecording();
    for (int i = 0; i < 5_000; i++) {
      game.render();
      if (i % 2 == 0) {
        Thread.sleep(1);
      }
    }
  }

  @Override
  public void render() {
    for (int i = 0; i < 40; i++) {
      Hitches.sink = new Spark(); // @sparks
    }
    Hitches.sink = new byte[600]; // @label
  }
}
