package com.example.safety;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/**
 * Fills a disk to the last byte in the middle of its game, and plays on until it is told to stop.
 */
public final class Hog {
  private Hog() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Skirmish.main(args);
    try (OutputStream out = new FileOutputStream(args[0])) {
      while (true) {
        out.write(new byte[1 << 16]);
      }
    } catch (IOException full) {
      System.out.println("full");
    }
    while (System.in.available() == 0) {
      Skirmish.POOL.clear();
      Skirmish.fire(100);
      Thread.sleep(5);
    }
    System.out.println("played on");
  }
}
