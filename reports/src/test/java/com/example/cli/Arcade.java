package com.example.cli;

import com.badlogic.gdx.utils.Pool;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * A libGDX game that plays the moves in its arguments, such as {@code "take 5"}. After {@code
 * listen} it plays those on its input. It prints each move when it is done.
 */
public final class Arcade {
  static final class Bullet {}

  private final Deque<Bullet> flying = new ArrayDeque<>();
  private Pool<Bullet> bullets;

  private Arcade() {}

  public static void main(String[] moves) throws IOException {
    Arcade game = new Arcade();
    for (String move : moves) {
      game.play(move);
    }
  }

  private void play(String move) throws IOException {
    String[] words = move.split(" ", -1);
    int amount = words.length > 1 ? Integer.parseInt(words[1]) : 0;
    switch (words[0]) {
      case "cap" -> makePool(amount);
      case "fill" -> bullets.fill(amount);
      case "take" -> take(amount);
      case "give" -> give(amount);
      case "bursts" -> {
        for (int burst = Integer.parseInt(words[2]); burst > 0; burst--) {
          take(amount);
          give(amount);
        }
      }
      case "twice" -> releaseTwice();
      case "listen" -> listen();
      case "exit" -> System.exit(amount);
      default -> throw new IllegalArgumentException(move);
    }
    System.out.println(move);
  }

  private void makePool(int max) {
    bullets =
        new Pool<>(16, max) {
          @Override
          protected Bullet newObject() {
            return new Bullet();
          }
        };
  }

  private void take(int amount) {
    for (int i = 0; i < amount; i++) {
      flying.add(bullets.obtain());
    }
  }

  private void give(int amount) {
    for (int i = 0; i < amount; i++) {
      bullets.free(flying.remove());
    }
  }

  private void releaseTwice() {
    Bullet bullet = bullets.obtain();
    bullets.free(bullet);
    bullets.free(bullet);
  }

  private void listen() throws IOException {
    System.out.println("listening");
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String move = in.readLine(); move != null; move = in.readLine()) {
      play(move);
    }
  }
}
