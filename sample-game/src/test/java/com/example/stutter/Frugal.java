package com.example.stutter;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Method;

/**
 * A game whose only garbage is one small pool and its object in each frame. It prints the bytes
 * that a frame allocated. With an argument, it first waits for the agent's recording, and with
 * {@code virtual} it plays on a virtual thread.
 */
public final class Frugal extends ApplicationAdapter {
  private static final int FRAMES = 300;

  public static final class Spark {}

  public static void main(String[] args) throws Exception {
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    Frugal game = new Frugal();
    game.render();
    if (args.length > 0) {
      Hitches.awaitRecording();
    }
    long before = threads.getCurrentThreadAllocatedBytes();
    if (args.length > 0 && args[0].equals("virtual")) {
      Method start = Thread.class.getMethod("startVirtualThread", Runnable.class);
      ((Thread) start.invoke(null, (Runnable) game::play)).join();
    } else {
      game.play();
    }
    System.out.println((threads.getCurrentThreadAllocatedBytes() - before) / FRAMES);
  }

  /** It spins between frames, since a virtual thread's sleep makes garbage. */
  private void play() {
    for (int i = 0; i < FRAMES; i++) {
      render();
      for (long start = System.nanoTime(); System.nanoTime() - start < 8_000_000; ) {
        Thread.onSpinWait();
      }
    }
  }

  @Override
  public void render() {
    Pool<Spark> pool = new MakerPool<>(Spark::new);
    pool.free(pool.obtain());
    Hitches.sink = pool;
  }
}
