package com.example.stutter;

import com.jme3.app.SimpleApplication;
import com.jme3.system.JmeContext;
import java.util.concurrent.CountDownLatch;

/** Plays {@link #FRAMES} frames without a pool, in the way that its argument names. */
public final class Engines {
  public static final int FRAMES = 40;

  private Engines() {}

  public static void main(String[] args) throws InterruptedException {
    switch (args[0]) {
      case "arc" -> arc();
      case "jme" -> new Monkey().play();
      default -> new Loop().play();
    }
  }

  /** Arc's backends call each of several listeners in turn. */
  private static void arc() {
    arc.ApplicationListener[] listeners = {new Logic(), new Sounds()};
    for (int frame = 0; frame < FRAMES; frame++) {
      for (arc.ApplicationListener listener : listeners) {
        listener.update();
      }
    }
  }

  static final class Logic implements arc.ApplicationListener {
    @Override
    public void update() {}
  }

  static final class Sounds implements arc.ApplicationListener {
    @Override
    public void update() {}
  }

  /** The engine's own headless loop. */
  static final class Monkey extends SimpleApplication {
    private final CountDownLatch destroyed = new CountDownLatch(1);
    private int frames;

    Monkey() {
      super(new com.jme3.app.state.AppState[0]);
    }

    void play() throws InterruptedException {
      start(JmeContext.Type.Headless);
      destroyed.await();
    }

    @Override
    public void simpleInitApp() {}

    @Override
    public void simpleUpdate(float seconds) {
      if (++frames == FRAMES) {
        stop();
      }
    }

    @Override
    public void destroy() {
      super.destroy();
      destroyed.countDown();
    }
  }

  /** A frame method that returns a value, catches its own exceptions, and lets others pass. */
  static final class Loop {
    void play() {
      long sum = 0;
      for (int frame = 0; frame < FRAMES; frame++) {
        try {
          sum += tick(frame);
        } catch (IllegalStateException e) {
          System.out.println(e.getStackTrace()[0]);
        }
      }
      System.out.println(sum);
    }

    synchronized long tick(int frame) {
      if (frame % 16 == 7) {
        throw new IllegalStateException();
      }
      try {
        return 1000L / (frame % 3);
      } catch (ArithmeticException e) {
        return -1;
      }
    }
  }
}
