package com.example.safety;

/** A program with nothing to watch. */
public final class NoPools {
  private NoPools() {}

  public static void main(String[] args) {
    System.out.println("played");
  }
}
