package com.example.strict;

/** Stands for whatever a game does with a value that it has read. */
final class Sink {
  static volatile Object last;

  private Sink() {}

  static void keep(Object value) {
    last = value;
  }
}
