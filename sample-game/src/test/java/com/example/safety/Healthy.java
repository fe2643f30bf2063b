package com.example.safety;

import java.io.IOException;

/** A short game without a fault. Given an argument, it waits for input before it ends. */
public final class Healthy {
  private Healthy() {}

  public static void main(String[] args) throws IOException {
    Skirmish.fire(Skirmish.SHOTS);
    System.out.println("played");
    if (args.length > 0) {
      System.out.println(System.in.read() < 0 ? "left" : "told to go on");
    }
  }
}
