package com.example.stutter;

import com.badlogic.gdx.ApplicationAdapter;
import java.util.Random;

/** Two thirds of its garbage are arrays that are too large for the rest of an allocation buffer. */
public final class Meshes extends ApplicationAdapter {
  private final Random random = new Random(1);

  public static final class Spark {
    long born;
    long life;
  }

  public static void main(String[] args) throws Exception {
    Meshes game = new Meshes();
    game.render();
    Hitches.awaitRecording();
    for (int i = 0; i < 500; i++) {
      game.render();
      Thread.sleep(6);
    }
  }

  @Override
  public void render() {
    for (int i = 0; i < 1000; i++) {
      Hitches.sink = new Spark();
    }
    Hitches.sink = new float[8000 + random.nextInt(16_000)]; // @mesh
  }
}
