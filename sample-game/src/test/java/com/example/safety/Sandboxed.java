package com.example.safety;

/** Installs a security manager that allows it next to nothing, and then plays. */
public final class Sandboxed {
  private Sandboxed() {}

  @SuppressWarnings("removal")
  public static void main(String[] args) {
    System.setSecurityManager(new SecurityManager());
    Skirmish.main(args);
  }
}
