package com.example.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayDeque;

/** Methods that are already running at an attach. Each line of input is one turn of the loop. */
public final class RunningLoops {
  public static final class Bullet {}

  public static final class Spark {}

  private static final BufferedReader INPUT =
      new BufferedReader(new InputStreamReader(System.in, UTF_8));

  /** A pool that is on the stack whenever the game waits, and so must be woven while it runs. */
  static final class SparkEmitter {
    private final ArrayDeque<Spark> idle = new ArrayDeque<>();

    private int turns;

    Spark obtain() {
      return idle.isEmpty() ? new Spark() : idle.pop();
    }

    void free(Spark spark) {
      idle.push(spark);
    }

    boolean awaitTurn() throws IOException {
      System.out.println("waiting " + ++turns);
      if (INPUT.readLine().equals("quit")) {
        return false;
      }
      free(obtain());
      Spark spark = obtain();
      free(spark);
      free(spark); // @sparkAgain
      idle.clear();
      return true;
    }
  }

  private RunningLoops() {}

  public static void main(String[] args) throws IOException {
    Pool<Bullet> bullets = new MakerPool<>(Bullet::new);

    SparkEmitter sparks = new SparkEmitter();
    for (int turn = 0; sparks.awaitTurn(); turn++) {
      Bullet bullet = bullets.obtain(); // @acquire
      bullets.free(bullet); // @release
      bullets.free(bullet); // @again
      bullets.clear();
      System.out.println(turn + " at " + new Throwable().getStackTrace()[0]); // @trace
    }
  }
}
