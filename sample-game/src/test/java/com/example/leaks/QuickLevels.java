package com.example.leaks;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A simulation in which each level fills a pool of its own, releases a few platforms, and is
 * dropped whole a moment later. With {@code break}, each level also loses one platform on the way.
 */
public final class QuickLevels {
  public static final int LEVELS = 10;
  private static final int FRAMES_A_LEVEL = 300;

  public static final class Platform {}

  private static final class Level {
    final Pool<Platform> pool = new MakerPool<>(Platform::new);
    final Deque<Platform> platforms = new ArrayDeque<>();

    Level() {
      while (platforms.size() < 80) {
        platforms.add(pool.obtain()); // @platform
      }
    }
  }

  private static Level level;

  private QuickLevels() {}

  public static void main(String[] args) {
    for (int frame = 0; frame < LEVELS * FRAMES_A_LEVEL; frame++) {
      frame(frame % FRAMES_A_LEVEL, args[0].equals("break"));
    }
  }

  private static void frame(int frameOfLevel, boolean breaks) {
    if (frameOfLevel == 0) {
      level = new Level();
    } else if (frameOfLevel == FRAMES_A_LEVEL / 3 && breaks) {
      level.platforms.remove();
    } else if (frameOfLevel > FRAMES_A_LEVEL - 5) {
      level.pool.free(level.platforms.remove());
    }
  }
}
