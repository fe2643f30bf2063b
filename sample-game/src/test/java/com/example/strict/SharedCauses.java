package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.List;
import java.util.function.Supplier;

/** Faults that show on several lines, in several types, or inside getters and setters. */
public final class SharedCauses {
  private SharedCauses() {}

  public static void main(String[] args) {
    overflowTheStack();
    severalLines();
    twoReleases();
    subclasses();
    leaveOnTheStage();
    properties();
    releaseItself();
    secret();
  }

  public static final class Shot {
    int damage;
    int hits;
    int range;
  }

  private static void severalLines() {
    Pool<Shot> pool = new MakerPool<>(Shot::new);
    for (int i = 0; i < 5; i++) {
      Shot shot = pool.obtain();
      pool.free(shot);
      keep(shot.damage); // @Shot-first
      shot.hits++; // @Shot-written
      keep(shot.range); // @Shot-read
    }
  }

  public static final class Coin {
    int worth;
    int shine;
  }

  private static void twoReleases() {
    Pool<Coin> pool = new MakerPool<>(Coin::new);
    Coin one = pool.obtain();
    Coin other = pool.obtain();
    pool.free(one);
    one.worth += 2; // @Coin-one
    pool.free(other);
    keep(other.shine); // @Coin-other
  }

  public static class Sprite {
    int frame;
    int depth;
  }

  public static final class Ship extends Sprite {}

  public static final class Rock extends Sprite {}

  private static void subclasses() {
    for (Supplier<Sprite> maker : List.<Supplier<Sprite>>of(Ship::new, Rock::new)) {
      Pool<Sprite> pool = new MakerPool<>(maker);
      Sprite sprite = pool.obtain();
      sprite.frame = 3;
      pool.free(sprite);
      keep(sprite.depth); // @Sprite-idle
      keep(pool.obtain().frame); // @Sprite-stale
    }
  }

  public static final class Ghost extends Actor {
    float age;

    @Override
    public void act(float delta) {
      age += delta;
      super.act(delta);
      fade();
    }

    private void fade() {
      setX(age);
    }
  }

  private static void leaveOnTheStage() {
    Pool<Ghost> pool = new MakerPool<>(Ghost::new);
    Group stage = new Group();
    Ghost ghost = pool.obtain();
    stage.addActor(ghost);
    pool.free(ghost);
    stage.act(1); // @Ghost-use
    pick(stage);
  }

  private static void pick(Group stage) {
    keep(stage.hit(0, 0, true)); // @Ghost-pick
  }

  static Vector2 vector(float x, float y) {
    return new Vector2(x, y);
  }

  public static final class Kite {
    private final Vector2 size = vector(1, 1);
    private float height;

    Vector2 getSize() {
      return size;
    }

    void setSize(float width, float length) {
      size.set(width, length);
    }

    float getHeight() {
      return height;
    }

    void setHeight(float value) {
      height = value;
    }
  }

  public static final class Target {
    int health;
  }

  record Hunter(Target target) {
    int getTargetHealth() {
      return target.health;
    }
  }

  private static void properties() {
    Pool<Kite> kites = new MakerPool<>(Kite::new);
    for (int i = 0; i < 3; i++) {
      Kite kite = kites.obtain();
      keep(kite.getSize().x + kite.getSize().y); // @size-read
      kite.setSize(9, 2); // @size-write
      float height = kite.getHeight(); // @height-read
      kite.setHeight(height + 5); // @height-write
      kites.free(kite);
    }
    Pool<Target> targets = new MakerPool<>(Target::new);
    Hunter hunter = new Hunter(targets.obtain());
    targets.free(hunter.target());
    keep(hunter.getTargetHealth()); // @Target-use
  }

  public static final class Bonus implements Pool.Poolable {
    String owner = "";
    boolean triggered = true;

    void act(Pool<Bonus> pool) {
      finish(pool);
      keep(owner); // @Bonus-later
    }

    private void finish(Pool<Bonus> pool) {
      pool.free(this);
      keep(owner); // @Bonus-use
    }

    @Override
    public void reset() {
      triggered = false;
    }
  }

  public static final class Bomb implements Pool.Poolable {
    final Vector2 position = new Vector2();

    void explode(Pool<Bomb> pool) {
      pool.free(this);
      keep(position.x);
    }

    @Override
    public void reset() {
      position.setZero();
    }
  }

  public static final class Rival {
    int score;

    void beat(Rival other, Pool<Rival> pool) {
      pool.free(other);
      score += other.score;
    }
  }

  public static final class Listener {
    int channel;

    void receive() {
      keep(channel);
    }
  }

  private static void releaseItself() {
    Pool<Listener> pool = new MakerPool<>(Listener::new);
    List<Listener> listeners = List.of(pool.obtain());
    pool.free(listeners.get(0));
    listeners.forEach(Listener::receive);
    Pool<Bonus> bonuses = new MakerPool<>(Bonus::new);
    bonuses.obtain().act(bonuses);
    Pool<Bomb> bombs = new MakerPool<>(Bomb::new);
    bombs.obtain().explode(bombs);
    Pool<Rival> rivals = new MakerPool<>(Rival::new);
    rivals.obtain().beat(rivals.obtain(), rivals);
  }

  public static final String SECRET = "made-up-token";

  public static final class Request {
    String token;
    StringBuilder body;
    char[] password;
  }

  private static void secret() {
    Pool<Request> pool = new MakerPool<>(Request::new);
    Request first = pool.obtain();
    first.token = SECRET;
    first.body = new StringBuilder(SECRET);
    first.password = SECRET.toCharArray();
    pool.free(first);
    Request second = pool.obtain();
    keep(second.token);
    keep(second.body);
    keep(second.password);
  }

  public static final class Deep {
    int level;
  }

  /** The findings of the other scenarios show that the checks go on afterwards. */
  private static void overflowTheStack() {
    Pool<Deep> pool = new MakerPool<>(Deep::new);
    for (int i = 0; i < 3; i++) {
      try {
        recurse(pool);
      } catch (StackOverflowError expected) {
        keep(expected);
      }
    }
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void recurse(Pool<Deep> pool) {
    Deep deep = pool.obtain();
    deep.level = 1;
    pool.free(deep);
    recurse(pool);
  }
}
