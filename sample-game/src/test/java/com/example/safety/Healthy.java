package com.example.safety;

/** A short game without a fault, so that nothing but its end makes the agent write a file. */
public final class Healthy {
  private Healthy() {}

  public static void main(String[] args) {
    Skirmish.fire(Skirmish.SHOTS);
    System.out.println("played");
  }
}
