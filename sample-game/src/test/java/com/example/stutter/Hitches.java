package com.example.stutter;

import com.badlogic.gdx.Game;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import com.sun.management.ThreadMXBean;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.util.concurrent.locks.LockSupport;

/**
 * A libGDX game with garbage from two lines, three pools, and hitches of known causes. It prints
 * the bytes that a frame allocated, by the JVM's own counter.
 */
public final class Hitches extends Game {
  public static final int FRAMES = 500;
  public static final int COLLECTIONS = 2;

  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  /** Escapes, so that the JIT cannot remove what is stored in it. */
  static volatile Object sink;

  public static final class Node {
    final long[] data = new long[8];
    Node next;
  }

  public static final class Path implements Pool.Poolable {
    final int[] cells = new int[16_384];

    @Override
    public void reset() {}
  }

  /** With the field that the agent adds it would take 24 bytes. */
  public static final class Popup implements Pool.Poolable {
    int number;

    @Override
    public void reset() {}
  }

  private final Pool<Path> paths = new MakerPool<>(Path::new);
  private final Pool<Vector2> vectors = new MakerPool<>(Vector2::new);
  private final Pool<Popup> popups = new MakerPool<>(Popup::new);
  private Object[] level;
  private int frame;

  public static void main(String[] args) {
    Hitches game = new Hitches();
    game.create();
    game.render();
    awaitRecording();
    long before = THREADS.getCurrentThreadAllocatedBytes();
    for (int i = 1; i < FRAMES; i++) {
      game.render();
      LockSupport.parkNanos(8_000_000);
    }
    System.out.println((THREADS.getCurrentThreadAllocatedBytes() - before) / (FRAMES - 1));
    sink = game.level;
  }

  /** On a loaded machine, JFR might otherwise start only when the game is nearly over. */
  static void awaitRecording() {
    while (new File(".").list((folder, name) -> name.endsWith(".jfr")).length == 0) {
      LockSupport.parkNanos(20_000_000);
    }
  }

  @Override
  public void create() {
    for (int i = 0; i < 300; i++) {
      sink = new byte[1 << 20];
    }
    // Enough live objects to make a full collection take far longer than a frame.
    level = new Object[3_000_000];
    for (int i = 0; i < level.length; i++) {
      level[i] = new int[0];
    }
    System.gc();
    popups.free(popups.obtain());
  }

  @Override
  public void render() {
    super.render();
    frame++;
    usePools();
    snapshot();
    for (int i = 0; i < 60; i++) {
      sink = String.format("score %d", frame * i); // @strings
    }
    if (frame == 200 || frame == 400) {
      System.gc();
    } else if (frame == 300) {
      LockSupport.parkNanos(150_000_000);
    }
  }

  private void usePools() {
    paths.free(paths.obtain());
    for (int i = 0; i < 5000; i++) {
      vectors.free(vectors.obtain().set(i, 1).nor());
    }
  }

  private static void snapshot() {
    Node head = null;
    for (int i = 0; i < 1500; i++) {
      Node node = new Node(); // @nodes
      node.next = head;
      head = node;
    }
    sink = head;
  }
}
