package com.example.stutter;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/**
 * A game whose only garbage is one small pool and its object in each frame. It prints the bytes
 * that a frame allocated. With an argument, it first waits for the agent's recording.
 */
public final class Frugal extends ApplicationAdapter {
  private static final int FRAMES = 300;

  public static final class Spark {}

  public static void main(String[] args) {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Frugal game = new Frugal();
    game.render();
    if (args.length > 0) {
      Hitches.awaitRecording();
    }
    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < FRAMES; i++) {
      game.render();
      LockSupport.parkNanos(8_000_000);
    }
    System.out.println((threads.getCurrentThreadAllocatedBytes() - before) / FRAMES);
  }

  @Override
  public void render() {
    Pool<Spark> pool = new MakerPool<>(Spark::new);
    pool.free(pool.obtain());
    Hitches.sink = pool;
  }
}
