package com.example.strict;

import static com.example.strict.Sink.keep;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

/** Plays a faulty frame at once, and another for each line that it reads. */
public final class Frames {
  private static final Pool<Bullet> POOL = new MakerPool<>(Bullet::new);

  private Frames() {}

  public static final class Bullet {
    final Vector2 position = new Vector2();
    int damage;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    int frame = 0;
    do {
      frame();
      System.out.println("frame " + frame++);
    } while (!in.readLine().equals("quit"));
  }

  private static void frame() {
    POOL.clear();
    for (int shot = 0; shot < 2; shot++) {
      Bullet bullet = POOL.obtain();
      bullet.position.x += 1; // @stale
      POOL.free(bullet);
      keep(bullet.damage); // @idle
    }
  }
}
