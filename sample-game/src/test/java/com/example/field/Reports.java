package com.example.field;

import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.Garbage;
import com.example.kit.Headless;
import com.example.kit.MakerPool;
import com.example.kit.Threads;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Bugs that people have reported, rebuilt on small pools of the same shape. */
public final class Reports {
  public static final class Score {
    int value;
  }

  public static final class Entity {}

  public static final class Position {}

  public static final class Component {}

  public static final class HandMade {}

  public static final class Buffer {}

  public static final class Message {
    volatile String text;
  }

  private static final Pool<Position> POSITIONS = new MakerPool<>(Position::new);
  private static final Pool<Component> COMPONENTS = new MakerPool<>(Component::new);
  private static final Pool<Buffer> BUFFERS = new MakerPool<>(Buffer::new, 262_144);

  private Reports() {}

  public static void main(String[] args) {
    freeFromTwoMethods();
    removeAnEntityTwice();
    returnEarly();
    replaceAComponent();
    layOutTextOffTheRenderThread();
    publishBeforeTheReset();
    releaseWhatNoPoolMade();
    burstOnce();
    Garbage.collect();
  }

  private static void freeFromTwoMethods() {
    Pool<Score> pool = new MakerPool<>(Score::new);
    Score score = pool.obtain(); // @score-acquire
    Runnable onHit = () -> pool.free(score); // @score-first
    Runnable onExit = () -> pool.free(score); // @score-again
    onHit.run();
    onExit.run();
    Score mine = pool.obtain();
    mine.value = 1;
    pool.obtain().value = 2;
    System.out.println("my score is " + mine.value);
  }

  private static void removeAnEntityTwice() {
    Pool<Entity> pool = new MakerPool<>(Entity::new);
    Set<Entity> engine = new HashSet<>();
    Entity kept = pool.obtain(); // @entity-acquire
    for (Entity pending : List.of(kept)) {
      pool.free(pending); // @entity-first
    }
    pool.free(kept); // @entity-again
    engine.add(pool.obtain());
    if (!engine.add(pool.obtain())) {
      System.out.println("entity is already registered");
    }
  }

  private static void returnEarly() {
    for (int block = 0; block < 1_000; block++) {
      scanNeighbours(block);
    }
  }

  private static void scanNeighbours(int block) {
    Position position = POSITIONS.obtain(); // @position
    for (int side = 0; side < 6; side++) {
      if (block % 24 == side) {
        return;
      }
    }
    POSITIONS.free(position);
  }

  private static void replaceAComponent() {
    Map<Class<?>, Component> entity = new HashMap<>();
    for (int i = 0; i < 100; i++) {
      entity.put(Component.class, COMPONENTS.obtain()); // @component
    }
    entity.values().forEach(COMPONENTS::free);
  }

  private static void layOutTextOffTheRenderThread() {
    BitmapFont font = Headless.font();
    GlyphLayout score = new GlyphLayout();
    for (int frame = 0; frame < 100; frame++) {
      score.setText(font, "score");
      if (frame == 50) {
        Threads.run("loader", () -> new GlyphLayout().setText(font, "loading")); // @text
      }
    }
  }

  private static void publishBeforeTheReset() {
    var pool =
        new com.esotericsoftware.kryo.util.Pool<Message>(true, false) {
          @Override
          protected Message create() {
            return new Message();
          }

          @Override
          public void free(Message message) {
            super.free(message);
            Threads.run("reader", () -> obtain().text = "hello");
            message.text = null;
          }
        };
    Message message = pool.obtain();
    pool.free(message);
    System.out.println("the reader's text is " + message.text);
  }

  private static void releaseWhatNoPoolMade() {
    Pools.free(new HandMade());
  }

  private static void burstOnce() {
    use(200_000);
    for (int i = 0; i < 100_000; i++) {
      use(10);
    }
  }

  private static void use(int count) {
    Array<Buffer> buffers = new Array<>();
    while (buffers.size < count) {
      buffers.add(BUFFERS.obtain());
    }
    BUFFERS.freeAll(buffers);
  }
}
