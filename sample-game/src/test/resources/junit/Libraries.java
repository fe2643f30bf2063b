package com.example.checked;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.physics.box2d.BodyDef;
import com.badlogic.gdx.physics.box2d.CircleShape;
import com.badlogic.gdx.physics.box2d.World;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.example.disposables.NoWindow;
import com.example.kit.Headless;
import dev.lifeguard.junit.Keeps;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class Libraries {
  @BeforeAll
  static void start() {
    NoWindow.start();
  }

  @Test
  void dropsWhatLibGdxDrops() {
    new Actor().addAction(Actions.fadeIn(1));
    new Table().add(new Actor());
    new GlyphLayout(Headless.font(), "hello");
  }

  @Test
  void disposesAWorldWithItsBodies() {
    World world = new World(new Vector2(), true);
    CircleShape ball = new CircleShape();
    world.createBody(new BodyDef()).createFixture(ball, 1);
    ball.dispose();
    world.dispose();
  }

  @Test
  void disposesAll() {
    new Texture(1, 1, Pixmap.Format.RGBA8888).dispose();
    new SpriteBatch().dispose();
  }

  @Test
  void forgetsABatch() {
    new SpriteBatch(); // @batch
  }

  @Test
  @Keeps(SpriteBatch.class)
  void keepsABatch() {
    new SpriteBatch();
  }

  @Test
  void releasesItsBuffers() {
    PooledByteBufAllocator allocator = PooledByteBufAllocator.DEFAULT;
    for (int i = 0; i < 100; i++) {
      ByteBuf buffer = allocator.buffer().writeLong(i);
      allocator.compositeBuffer().addComponent(true, buffer.retainedSlice()).release();
      buffer.release();
    }
  }

  @Test
  void forgetsABuffer() {
    PooledByteBufAllocator.DEFAULT.buffer().retain().release(); // @buffer
  }
}
