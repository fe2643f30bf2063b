package com.example.kit;

import com.badlogic.gdx.Application;
import com.badlogic.gdx.Files;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Graphics;
import com.badlogic.gdx.graphics.g2d.Batch;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.utils.viewport.ScreenViewport;
import java.lang.reflect.Proxy;

/** Real libGDX objects that need neither a display nor native code. */
public final class Headless {
  private Headless() {}

  public static Stage stage() {
    Gdx.app = idle(Application.class);
    Gdx.files = idle(Files.class);
    Gdx.graphics = idle(Graphics.class);
    ScreenViewport viewport =
        new ScreenViewport(null) {
          @Override
          public void update(int width, int height, boolean centred) {}
        };
    return new Stage(viewport, idle(Batch.class));
  }

  /** A font of the lower-case letters and the space. */
  public static BitmapFont font() {
    BitmapFont.BitmapFontData data = new BitmapFont.BitmapFontData();
    // The glyphs come second, or the font would look for them in a texture.
    BitmapFont font = new BitmapFont(data, new TextureRegion(), false);
    for (char letter : " abcdefghijklmnopqrstuvwxyz".toCharArray()) {
      BitmapFont.Glyph glyph = new BitmapFont.Glyph();
      glyph.id = letter;
      glyph.width = 8;
      glyph.xadvance = 8;
      data.setGlyph(letter, glyph);
    }
    return font;
  }

  private static <T> T idle(Class<T> type) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (self, method, arguments) -> method.getReturnType() == int.class ? 0 : null));
  }
}
