package com.example.faults;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.IOException;

/** A loop whose own class makes more calls to a pool than stack walks can keep up with. */
public final class BusyLoop {
  public static final class Bullet {}

  private static final Pool<Bullet> POOL = new MakerPool<>(Bullet::new);

  private BusyLoop() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    boolean told = false;
    frame(false);
    System.out.println("playing");
    while (System.in.available() == 0) {
      frame(false);
      // A game can see that its class has changed: this call loses its file name.
      if (!told && new Throwable().getStackTrace()[0].getFileName() == null) {
        System.out.println("woven");
        told = true;
      }
      Thread.sleep(1);
    }
    frame(true); // @loop
  }

  private static void frame(boolean faulty) {
    for (int shot = 0; shot < 50; shot++) {
      Bullet bullet = POOL.obtain(); // @acquire
      POOL.free(bullet); // @release
      if (faulty && shot == 49) {
        POOL.free(bullet); // @again
      }
    }
  }
}
