package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IntSet;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** In each scenario, a reset forgets one field of a type of its own. */
public final class StaleFields {
  private StaleFields() {}

  public static void main(String[] args) {
    twoUsers(
        Bullet::new,
        first -> first.damage = 9, // @Bullet-write
        second -> keep(second.damage + second.speed)); // @Bullet-read
    twoUsers(
        Named::new,
        first -> first.name = "\u001b[2J" + "x".repeat(100), // @Named-write
        second -> keep(second.name)); // @Named-read
    twoUsers(
        Timed::new,
        first -> first.unit = TimeUnit.DAYS, // @Timed-write
        second -> keep(second.unit)); // @Timed-read
    twoUsers(
        Effect::new,
        first -> first.emitter.size = 2, // @Effect-write
        second -> second.emitter.size *= 2); // @Effect-read
    twoUsers(
        Moving::new,
        first -> first.position.set(4, 0), // @Moving-write
        second -> second.position.add(new Vector2(1, 1))); // @Moving-read
    twoUsers(
        Aimed::new,
        first -> first.position.y = -1.5f, // @Aimed-write
        second -> new Vector2().set(second.position)); // @Aimed-read
    twoUsers(
        Hooked::new,
        first -> first.listeners.add(() -> {}), // @Hooked-write
        second -> {
          second.listeners.add(() -> {});
          second.listeners.forEach(Runnable::run); // @Hooked-read
        });
    twoUsers(
        Loaded::new,
        first -> first.cargo.add("gold"), // @Loaded-write
        second -> second.cargo.forEach(Sink::keep)); // @Loaded-read
    twoUsers(
        Hidden::new,
        first -> first.setVisible(false), // @Hidden-write
        second -> keep(second.isVisible())); // @Hidden-read
    twoUsers(
        Chained::new,
        first -> first.heading.y = 2, // @Chained-write
        second -> keep(second.heading.y)); // @Chained-read
    twoUsers(
        Copied::new,
        first -> first.origin.y = 2, // @Copied-write
        second -> keep(second.origin.y)); // @Copied-read
    twoUsers(
        Piercing::new,
        first -> first.struck.add(7), // @Piercing-write
        second -> keep(second.struck.contains(7))); // @Piercing-read
    twoUsers(
        Visiting::new,
        first -> first.seen.add("inn"), // @Visiting-write
        second -> keep(second.seen.add("inn") ? "new" : "old")); // @Visiting-read
    twoUsers(
        Counting::new,
        first -> first.kills.merge("orc", 1, Integer::sum), // @Counting-write
        second -> second.kills.merge("orc", 1, Integer::sum)); // @Counting-read
    twoUsers(Shielded::new, Shielded::setup, Shielded::setup);
    clearedInObtain();
    skipsAUser();
    component();
    setByTheAcquire();
  }

  private static <T> void twoUsers(Supplier<T> maker, Consumer<T> first, Consumer<T> second) {
    Pool<T> pool = new MakerPool<>(maker);
    T object = pool.obtain();
    first.accept(object);
    pool.free(object);
    second.accept(pool.obtain());
  }

  public static final class Bullet implements Pool.Poolable {
    public int damage = 1;
    public int speed;

    @Override
    public void reset() {
      speed = 0;
    }
  }

  public static final class Named {
    String name = "";
  }

  public static final class Timed {
    TimeUnit unit = TimeUnit.SECONDS;
  }

  static final class Emitter {
    float size = 1;
  }

  /** https://github.com/libgdx/libgdx/issues/2893 */
  public static final class Effect {
    final Emitter emitter = new Emitter();
  }

  public static final class Moving {
    final Vector2 position = new Vector2();
  }

  public static final class Aimed {
    Vector2 position = new Vector2();
  }

  /** https://github.com/libgdx/ashley/issues/70 */
  public static final class Hooked {
    final List<Runnable> listeners = new ArrayList<>();
  }

  public static final class Loaded {
    final Array<String> cargo = new Array<>();
  }

  public static final class Hidden extends Actor {}

  public static final class Chained {
    final Vector2 heading = new Vector2(3, 0).nor();
  }

  public static final class Copied {
    final Vector2 origin = Vector2.Zero.cpy();
  }

  public static final class Piercing {
    final IntSet struck = new IntSet();
  }

  public static final class Visiting {
    final Set<String> seen = new HashSet<>();
  }

  public static final class Counting {
    final Map<String, Integer> kills = new HashMap<>();
  }

  public static final class Shielded {
    boolean shield;

    void setup() {
      keep(shield ? 20 : 10); // @Shielded-read
      shield = true; // @Shielded-write
    }
  }

  public static final class Renderable {
    Object material;
    Object shader;
    Object userData;
  }

  /** Would be fatal if the agent asked it anything. */
  static final class Touchy {
    @Override
    public String toString() {
      throw new AssertionError();
    }
  }

  /** https://github.com/libgdx/libgdx/pull/4550 */
  private static void clearedInObtain() {
    Pool<Renderable> pool =
        new MakerPool<>(Renderable::new) {
          @Override
          public Renderable obtain() {
            Renderable renderable = super.obtain();
            renderable.material = null;
            renderable.shader = null;
            return renderable;
          }
        };
    Renderable first = pool.obtain();
    first.material = "steel";
    first.shader = "flat";
    first.userData = new Touchy(); // @Renderable-write
    pool.free(first);
    Renderable second = pool.obtain();
    keep(second.material);
    keep(second.shader);
    keep(second.userData); // @Renderable-read
  }

  public static final class Charged {
    boolean charged;
  }

  private static void skipsAUser() {
    Pool<Charged> pool = new MakerPool<>(Charged::new);
    Charged first = pool.obtain();
    first.charged = true; // @Charged-write
    pool.free(first);
    pool.free(pool.obtain());
    for (int i = 0; i < 1_000; i++) {
      Charged next = pool.obtain();
      keep(next.charged); // @Charged-read
      keep(next.charged);
      pool.free(next);
    }
  }

  public static final class Arrow {
    boolean burning;
  }

  static final class Quiver {
    private final ArrayDeque<Arrow> free = new ArrayDeque<>();

    Arrow take(boolean burning) {
      Arrow arrow = free.isEmpty() ? new Arrow() : free.pop();
      if (burning) {
        arrow.burning = true; // @Arrow-write
      }
      return arrow;
    }

    void giveBack(Arrow arrow) {
      free.push(arrow);
    }
  }

  private static void setByTheAcquire() {
    Quiver quiver = new Quiver();
    quiver.giveBack(quiver.take(false));
    quiver.giveBack(quiver.take(true));
    keep(quiver.take(false).burning); // @Arrow-read
  }

  public static final class Velocity implements Component {
    final Vector2 speed = new Vector2();
  }

  private static void component() {
    PooledEngine engine = new PooledEngine();
    Entity entity = engine.createEntity();
    Velocity first = engine.createComponent(Velocity.class);
    first.speed.set(0, 3); // @Velocity-write
    engine.addEntity(entity.add(first));
    engine.removeEntity(entity);
    keep(engine.createComponent(Velocity.class).speed.len()); // @Velocity-read
  }
}
