package com.example.disposables;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.viewport.ScreenViewport;

/** Disposes things twice, and uses a disposed one. */
public final class Mistakes {
  private Mistakes() {}

  public static void main(String[] args) {
    NoWindow.start();
    Pixmap icon = new Pixmap(4, 4, Pixmap.Format.RGBA8888); // @icon-created
    Skin skin = new Skin();
    skin.add("small", icon);
    icon.dispose(); // @icon-first
    skin.dispose(); // @icon-again

    Stage menu = new Stage(new ScreenViewport()); // @menu-created
    menu.dispose(); // @menu-first
    try {
      menu.dispose(); // @menu-again
    } catch (IllegalArgumentException alreadyFreed) {
      System.out.println("refused");
    }

    SpriteBatch batch = new SpriteBatch();
    Texture logo = new Texture(2, 2, Pixmap.Format.RGB888); // @logo-created
    logo.dispose(); // @logo-disposed
    batch.begin();
    batch.draw(logo, 0, 0); // @logo-used
    batch.end();

    new Texture(2, 2, Pixmap.Format.RGB888) {}.dispose();
  }
}
