package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;

/** Fields that are kept between users on purpose, each beside the fault that looks most like it. */
public final class KeptFields {
  private static final Object SHARED = new Object();

  private KeptFields() {}

  public static void main(String[] args) {
    users(Trap::new, KeptFields::arm);
    users(Homing::new, (missile, i) -> missile.steer(List.of(new Vector2(i, i))));
    users(Rebuilt::new, (bullet, i) -> bullet.init(i == 0));
    users(Drawn::new, (sprite, i) -> sprite.draw(1 + i / 2));
    users(Measured::new, (rope, i) -> rope.stretch(new Vector2(i < 3 ? 2 : 5, 1)));
    users(Moved::new, (sprite, i) -> keep(sprite.speed(i + 1)));
    users(Tile::new, KeptFields::place);
    users(Marker::new, (marker, i) -> marker.move());
    sweep(new Sweeper<>(Swept::new), false);
    sweep(new Sweeper<>(Scored::new), true);
    flagged(Spark::new, false);
    flagged(Ember::new, true);
  }

  private static <T> void users(Supplier<T> maker, ObjIntConsumer<T> user) {
    Pool<T> pool = new MakerPool<>(maker);
    for (int i = 0; i < 6; i++) {
      T object = pool.obtain();
      user.accept(object, i);
      pool.free(object);
    }
  }

  interface Audio {
    Object createVoice();
  }

  public static final class Trap {
    Vector2 shape;
    Object art;
    Object voice;
    Object buffer;
    float radius;
    boolean initialised;
    List<String> victims;

    void firstInit(Object sharedArt) {
      art = sharedArt;
      shape = new Vector2();
    }
  }

  private static void arm(Trap trap, int user) {
    Audio audio = Object::new;
    if (trap.shape == null) {
      trap.firstInit(SHARED);
    }
    if (trap.voice == null) {
      trap.voice = audio.createVoice();
    }
    if (trap.buffer == null) {
      trap.buffer = new Object();
      trap.radius = 8 + user;
    }
    if (!trap.initialised) {
      trap.initialised = true;
      trap.victims = new ArrayList<>();
    }
    keep(List.of(trap.shape, trap.art, trap.voice, trap.buffer, trap.radius, trap.victims));
  }

  /** Faulty: the next missile flies at the last one's target. */
  public static final class Homing {
    Vector2 target;

    void steer(List<Vector2> enemies) {
      if (target == null) {
        target = nearest(enemies);
      }
      keep(target);
    }

    private static Vector2 nearest(List<Vector2> enemies) {
      return enemies.get(0);
    }
  }

  /** Faulty: each user makes its own body, and does so before it has set {@code friendly}. */
  public static final class Rebuilt implements Pool.Poolable {
    Vector2 body;
    boolean friendly;

    void init(boolean isFriendly) {
      if (body == null) {
        body = new Vector2();
        keep(friendly);
        friendly = isFriendly;
      }
    }

    @Override
    public void reset() {
      body = null;
    }
  }

  public static final class Drawn {
    final Vector2 scale = new Vector2();
    final Vector2 lastScale = new Vector2();
    float lastX;
    float matrix;
    private float layer;

    float getLayer() {
      return layer;
    }

    void setLayer(float value) {
      layer = value;
    }

    void draw(float x) {
      // Kotlin compiles a property's comparison and update to this.
      if (getLayer() != x) {
        setLayer(x);
      }
      scale.x = x;
      if (lastX != x || lastScale.x != scale.x) {
        lastX = x;
        lastScale.x = scale.x;
        matrix = x * x;
      }
      keep(matrix + lastX);
    }
  }

  /** Its cache is the comparison's argument, and its lazy fields have no plain null test. */
  public static final class Measured {
    final Vector2 lastEnd = new Vector2();
    float length;
    boolean ready;
    Object knot;
    Object label;
    Object hook;
    Object tassel;

    void stretch(Vector2 end) {
      if (!end.equals(lastEnd)) {
        lastEnd.set(end);
        length = end.len();
      }
      if (!ready) {
        ready = true;
        knot = new Object();
      }
      label = label == null ? new Object() : label;
      hook = Objects.requireNonNullElseGet(hook, Object::new);
      tassel = Objects.requireNonNullElse(tassel, new Object());
      keep(List.of(length, knot, label, hook, tassel));
    }
  }

  /** Faulty: the first speed is measured from where the last user was. */
  public static final class Moved {
    float lastX;

    float speed(float x) {
      float speed = x - lastX;
      lastX = x;
      return speed;
    }
  }

  public static final class Tile extends Actor {}

  /** The library's setter writes nothing, since the last user had the same value. */
  private static void place(Tile tile, int user) {
    tile.setX(7);
    keep(tile.getX() + user);
  }

  static Vector2 origin() {
    return Vector2.Zero;
  }

  /** What a method returns is a part only if the method has just made it. */
  public static final class Marker {
    final Vector2 anchor = origin();

    void move() {
      anchor.x++;
    }
  }

  public static final String POOLS =
      """
      pools:
        - class: com.example.strict.KeptFields$Node
          acquire: recycle
          idleWhen: {field: "com.example.strict.KeptFields$Node#exists", is: false}
      """;

  /** A scene graph's node, which is the pool of its children. */
  public static class Node {
    final List<Node> children = new ArrayList<>();
    Node parent;
    Object camera;
    boolean exists = true;
    int made;

    Node recycle(Supplier<Node> maker) {
      for (Node child : children) {
        if (!child.exists) {
          child.exists = true;
          return child;
        }
      }
      Node child = maker.get();
      child.parent = this;
      add(child);
      return child;
    }

    private void add(Node child) {
      children.add(child);
      made++;
    }

    Object camera() {
      if (camera == null) {
        camera = parent.camera();
      }
      return camera;
    }

    void kill() {
      exists = false;
    }

    void update() {
      kill();
    }

    void destroy() {
      parent = null;
      children.forEach(child -> child.destroy());
    }
  }

  public static class Spark extends Node {
    final Vector2 scale = new Vector2();
    boolean dirty = true;
    float alpha;

    @Override
    void update() {
      keep(List.of(camera(), dirty, made));
      dirty = false;
      super.update();
      alpha = made > 0 && dirty ? 0.5f : 1;
      scale.set(alpha, alpha);
    }
  }

  /** Faulty: the game goes on updating it after it has died. */
  public static final class Ember extends Spark {}

  private static void flagged(Supplier<Node> maker, boolean updatesTheDead) {
    Node scene = new Node();
    scene.camera = SHARED;
    for (int i = 0; i < 6; i++) {
      Node spark = scene.recycle(maker);
      spark.recycle(Node::new).kill();
      spark.update();
      if (updatesTheDead) {
        spark.update();
      }
    }
    scene.destroy();
  }

  public static class Swept {
    final Vector2 position = new Vector2();
    boolean spent;
    int score;

    void setSpent(boolean value) {
      spent = value;
    }
  }

  /** Faulty: its pool reads its score after the release. */
  public static final class Scored extends Swept {}

  static final class Sweeper<T extends Swept> extends MakerPool<T> {
    Sweeper(Supplier<T> maker) {
      super(maker);
    }

    void collect(T object, boolean scores) {
      free(object);
      object.setSpent(false);
      object.position.set(0, 0);
      if (scores) {
        keep(object.score);
      }
      object.score = 0;
    }
  }

  private static <T extends Swept> void sweep(Sweeper<T> pool, boolean scores) {
    for (int i = 0; i < 6; i++) {
      T object = pool.obtain();
      keep(object.spent);
      object.setSpent(true);
      object.position.add(1, 1);
      pool.collect(object, scores);
    }
  }
}
