package arc.graphics.g2d;

import arc.util.pooling.Pools;

/** Stands in for the class of Arc's that is a facade for its own pool. */
public final class GlyphLayout {
  public static GlyphLayout obtain() {
    return Pools.obtain(GlyphLayout.class, GlyphLayout::new);
  }

  public void free() {
    Pools.free(this);
  }
}
