package com.example.disposables;

/** Has no pool, and a resource of its own that only a pools file can describe. */
public final class Voices {
  public static final class Voice implements AutoCloseable {
    final int size;

    Voice(int size) {
      this.size = size;
    }

    /** A view of a voice that something else owns. */
    Voice(Voice original) {
      size = original.size;
    }

    void play() {}

    @Override
    public void close() {}
  }

  private Voices() {}

  public static void main(String[] args) {
    for (int i = 0; i < 40; i++) {
      speak(i);
    }
    Voice last = new Voice(1); // @created
    last.close(); // @closed
    last.play(); // @played
    last.close(); // @again
  }

  private static void speak(int number) {
    Voice voice = new Voice(1000); // @dropped
    new Voice(voice).play();
    if (number != 3) {
      voice.close();
    }
  }
}
