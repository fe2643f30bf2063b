package com.example.disposables;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.assets.AssetManager;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.FrameBuffer;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.Body;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.PolygonShape;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.ui.Skin;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.viewport.ScreenViewport;
import java.util.ArrayList;
import java.util.List;
import org.example.effects.Glow;

/** Plays levels that each create disposables, and disposes them only with "careful". */
public final class Levels {
  public static final int LEVELS = 30;
  private static final String IMAGE = "com/badlogic/gdx/utils/lsans-15.png";

  public static final class Hud extends Stage {
    Hud() {
      super(new ScreenViewport());
    }
  }

  /** Keeps its texture while it is idle. */
  static final class Decal {
    final Texture texture = new Texture(IMAGE);
  }

  private Levels() {}

  public static void main(String[] args) {
    NoWindow.start();
    boolean careful = args[0].equals("careful");
    SpriteBatch batch = new SpriteBatch();
    BitmapFont font = new BitmapFont();
    AssetManager assets = new AssetManager();
    assets.load(IMAGE, Texture.class);
    assets.finishLoading();
    List<Texture> keptToTheEnd = new ArrayList<>();
    Pool<FrameBuffer> buffers =
        new Pool<>() {
          @Override
          protected FrameBuffer newObject() {
            return frameBuffer();
          }
        };
    buffers.free(frameBuffer());
    Pool<Decal> decals =
        new Pool<>() {
          @Override
          protected Decal newObject() {
            return new Decal();
          }
        };
    for (int level = 0; level < LEVELS; level++) {
      keptToTheEnd.add(new Texture(IMAGE));
      dropWhatOwnsNothing(batch, font);
      drawFromDisposedPixmap(batch);
      // Without the GL extension for them, libGDX loses the smallest mipmap of each texture.
      new Texture(Gdx.files.internal(IMAGE), true).dispose();
      Glow glow = new Glow();
      FrameBuffer first = buffers.obtain();
      buffers.free(buffers.obtain());
      buffers.free(first);
      showDecals(decals, 1 + level);
      playLevel(careful);
      glow.dispose();
    }
    System.out.println(
        keptToTheEnd.size() + " " + assets.getLoadedAssets() + " " + decals.getFree());
  }

  private static void playLevel(boolean careful) {
    Pixmap minimap = new Pixmap(64, 64, Pixmap.Format.RGBA8888); // @pixmap
    Texture sky = new Texture(IMAGE); // @texture
    Hud hud = new Hud(); // @hud
    FrameBuffer glow = new FrameBuffer(Pixmap.Format.RGB565, 8, 8, false); // @frameBuffer
    Skin skin = new Skin(); // @skin
    skin.add("white", new Texture(2, 2, Pixmap.Format.RGB888));
    World world = new World(new Vector2(), true);
    Body crate = world.createBody(new BodyDef());
    PolygonShape box = new PolygonShape(); // @shape
    box.setAsBox(1, 1);
    crate.createFixture(box, 1).getShape().getRadius();
    world.destroyBody(crate);
    world.dispose();
    if (careful) {
      List.<Disposable>of(minimap, sky, hud, glow, skin, box).forEach(Disposable::dispose);
      sky.dispose();
    }
  }

  private static void showDecals(Pool<Decal> decals, int count) {
    Array<Decal> shown = new Array<>();
    while (shown.size < count) {
      shown.add(decals.obtain());
    }
    decals.freeAll(shown);
  }

  private static FrameBuffer frameBuffer() {
    return new FrameBuffer(Pixmap.Format.RGB565, 8, 8, false);
  }

  private static void dropWhatOwnsNothing(SpriteBatch batch, BitmapFont font) {
    new Stage(new ScreenViewport(), batch).act(1);
    new BitmapFont(font.getData(), font.getRegions(), true).getLineHeight();
    new Skin().add("font", font);
    new Stage(new ScreenViewport()).getBatch().dispose();
  }

  private static void drawFromDisposedPixmap(SpriteBatch batch) {
    Pixmap pixmap = new Pixmap(2, 2, Pixmap.Format.RGBA8888);
    Texture texture = new Texture(pixmap);
    pixmap.dispose();
    batch.begin();
    batch.draw(texture, pixmap.getWidth(), pixmap.isDisposed() ? 1 : 0);
    batch.end();
    texture.dispose();
  }
}
