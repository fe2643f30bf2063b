package com.example.healthy;

import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Label;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.example.kit.Garbage;
import com.example.kit.Headless;

/** Opens and drops menus as every game does, and with them their cells, text and actions. */
public final class DroppedInterface {
  private DroppedInterface() {}

  public static void main(String[] args) {
    Stage stage = Headless.stage();
    BitmapFont font = Headless.font();
    for (int i = 0; i < 500; i++) {
      Label label = new Label("new game", new Label.LabelStyle(font, null));
      Table menu = new Table();
      menu.add(label).row();
      menu.pack();
      menu.addAction(Actions.fadeIn(0.5f));
      menu.addAction(Actions.forever(Actions.rotateBy(90, 1)));
      stage.addActor(menu);
      stage.act(i % 2 == 0 ? 1 : 0.1f);
      label.setText("load game");
      label.layout();
      menu.remove();
    }
    Garbage.collect();
  }
}
