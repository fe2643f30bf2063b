package com.example.leaks;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.List;

/**
 * A simulation that plays one level, and then stays in its menu. With {@code drop}, it lets go of
 * the level's sparks as the level ends, and otherwise as the game does.
 */
public final class BackToTheMenu {
  public static final class Spark {}

  private static final int LEVEL_FRAMES = 200;
  private static final Pool<Spark> POOL = new MakerPool<>(Spark::new);
  private static final List<Spark> SPARKS = new ArrayList<>();

  private BackToTheMenu() {}

  public static void main(String[] args) {
    for (int frame = 0; frame < 3_000; frame++) {
      frame(frame, args[0].equals("drop"));
    }
    SPARKS.clear();
  }

  private static void frame(int frame, boolean drops) {
    if (frame < LEVEL_FRAMES && frame % 10 == 0) {
      SPARKS.add(POOL.obtain());
    } else if (frame == 2 * LEVEL_FRAMES && drops) {
      SPARKS.clear();
    }
  }
}
