package com.example.disposables;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import java.util.Arrays;

/** Drops five frame buffers at one moment, and plays on. Only libGDX's list still holds them. */
public final class DroppedOnce {
  private DroppedOnce() {}

  public static void main(String[] args) {
    NoWindow.start();
    FrameBuffer[] menu = new FrameBuffer[5];
    for (int i = 0; i < menu.length; i++) {
      menu[i] = new FrameBuffer(Pixmap.Format.RGBA8888, 4, 4, false); // @created
    }
    Arrays.fill(menu, null);
    Pixmap[] shown = new Pixmap[8];
    for (int frame = 0; frame < 5000; frame++) {
      if (frame >= shown.length) {
        shown[frame % shown.length].dispose();
      }
      shown[frame % shown.length] = new Pixmap(1, 1, Pixmap.Format.Alpha);
    }
  }
}
