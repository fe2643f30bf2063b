package com.example.contract;

import arc.graphics.g2d.GlyphLayout;

/** Arc's text layouts, whose pool a game never names. */
public final class ArcLayoutDriver implements Driver<GlyphLayout> {
  @Override
  public GlyphLayout acquire() {
    return GlyphLayout.obtain(); // @acquire
  }

  @Override
  public GlyphLayout acquireToForget() {
    return GlyphLayout.obtain(); // @forget
  }

  @Override
  public void release(GlyphLayout layout) {
    layout.free(); // @first
  }

  @Override
  public void releaseAgain(GlyphLayout layout) {
    layout.free(); // @again
  }
}
