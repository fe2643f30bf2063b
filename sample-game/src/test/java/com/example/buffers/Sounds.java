package com.example.buffers;

/** A game's own class with a reference count, and one of each mistake with it. */
public final class Sounds {
  public static final class Sample {
    private final int size;
    private int references = 1;

    Sample(int size) {
      this.size = size;
    }

    void hold() {
      references++;
    }

    void drop() {
      drop(1);
    }

    void drop(int count) {
      references -= count;
    }

    int bytesHeld() {
      return references > 0 ? size : 0;
    }
  }

  private Sounds() {}

  public static void main(String[] args) {
    Sample click = new Sample(10); // @click-created
    click.drop(); // @click-first
    click.drop(); // @click-again
    playAndForget();
    System.gc();
    for (int i = 0; i < 40; i++) {
      Sample step = new Sample(10);
      step.hold();
      step.drop(2);
    }
    System.out.println(click.bytesHeld());
  }

  private static void playAndForget() {
    Sample music = new Sample(1000); // @music
    music.hold(); // @held
    music.drop();
  }
}
