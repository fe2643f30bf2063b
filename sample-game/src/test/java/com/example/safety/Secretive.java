package com.example.safety;

import java.nio.file.Path;

/** Hands its first argument to child processes again and again, and then plays. */
public final class Secretive {
  private Secretive() {}

  public static void main(String[] args) throws Exception {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    for (int i = 0; i < 3; i++) {
      new ProcessBuilder(java, "-fullversion", args[0]).start().waitFor();
    }
    Skirmish.main(args);
  }
}
