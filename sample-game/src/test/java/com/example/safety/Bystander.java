package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import java.util.Arrays;

/** Pools by an interface of the JDK's, and prints the fields of a class that merely shares it. */
public final class Bystander {
  static final class Unpooled implements Runnable {
    @Override
    public void run() {}
  }

  private Bystander() {}

  public static void main(String[] args) {
    Pool<Runnable> tasks =
        new Pool<>() {
          @Override
          protected Runnable newObject() {
            return new Thread();
          }
        };
    tasks.free(tasks.obtain());
    System.out.println(Arrays.toString(Unpooled.class.getDeclaredFields()));
  }
}
