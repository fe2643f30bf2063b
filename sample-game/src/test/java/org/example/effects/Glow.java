package org.example.effects;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.utils.Disposable;

/** A library's class whose dispose forgets one of its parts. */
public final class Glow implements Disposable {
  public final Pixmap mask = new Pixmap(2, 2, Pixmap.Format.Alpha);
  private final Texture texture = new Texture(mask);

  @Override
  public void dispose() {
    texture.dispose();
  }
}
