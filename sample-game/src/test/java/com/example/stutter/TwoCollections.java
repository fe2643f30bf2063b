package com.example.stutter;

import com.badlogic.gdx.ApplicationAdapter;

/** Asks for two collections once the recording runs. */
public final class TwoCollections extends ApplicationAdapter {
  public static void main(String[] args) throws Exception {
    new TwoCollections().render();
    Hitches.awaitRecording();
    System.gc();
    System.gc();
  }

  @Override
  public void render() {}
}
