package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.graphics.g2d.ParticleEffect;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.math.Vector3;
import com.badlogic.gdx.scenes.scene2d.Action;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;
import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.Pooled;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Each scenario uses an idle object of its own type. */
public final class IdleUses {
  private IdleUses() {}

  public static void main(String[] args) {
    read();
    write();
    call();
    callThroughAnInterface();
    runOnInside();
    hotLoop();
    passToALibrary();
    writeAPart();
    writeAKeptPart();
    addToAKeptList();
    leaveOnTheStage();
    reAddAnAction();
    drawAFreedEffect();
    readARemovedComponent();
    poolCore();
    discovered();
    flagged();
    resetAfterPublishing();
    dieTwice();
  }

  public static final class Mortal {
    Pool<Mortal> home;
    boolean dead;

    void die() {
      dead = true;
      home.free(this); // @again
    }
  }

  private static void dieTwice() {
    Pool<Mortal> pool = new MakerPool<>(Mortal::new);
    Mortal enemy = pool.obtain();
    enemy.home = pool;
    enemy.die();
    enemy.die();
  }

  public static final class Read implements Pool.Poolable {
    public int health = 5;

    @Override
    public void reset() {
      health = 5;
    }
  }

  private static void read() {
    Pool<Read> pool = new MakerPool<>(Read::new);
    for (int i = 0; i < 100_000; i++) {
      Read enemy = pool.obtain(); // @Read-acquire
      pool.free(enemy); // @Read-release
      keep(enemy.health + enemy.health); // @Read-use
    }
  }

  public static final class Written {
    public double speed;
  }

  private static void write() {
    Pool<Written> pool = new MakerPool<>(Written::new);
    Written enemy = pool.obtain(); // @Written-acquire
    pool.free(enemy); // @Written-release
    enemy.speed = 2; // @Written-use
  }

  public interface Target {
    void hit(long damage, float angle);
  }

  public static class Called implements Target {
    private long health;
    private float facing;

    @Override
    public void hit(long damage, float angle) {
      health -= damage; // @inside
      turn(angle);
      keep(health);
    }

    private void turn(float angle) {
      facing += angle;
      keep(facing);
    }
  }

  private static void call() {
    Pool<Called> pool = new MakerPool<>(Called::new);
    Called enemy = pool.obtain(); // @Called-acquire
    pool.free(enemy); // @Called-release
    enemy.hit(1, 2); // @Called-use
  }

  public static final class Targeted extends Called {}

  private static void callThroughAnInterface() {
    Pool<Target> pool = new MakerPool<>(Targeted::new);
    Target enemy = pool.obtain(); // @Targeted-acquire
    pool.free(enemy); // @Targeted-release
    enemy.hit(1, 2); // @Targeted-use
  }

  public static final class Dying {
    int age;

    void update(Pool<Dying> pool) {
      pool.free(this); // @Dying-release
      age++; // @Dying-use
    }
  }

  private static void runOnInside() {
    Pool<Dying> pool = new MakerPool<>(Dying::new);
    pool.obtain().update(pool); // @Dying-acquire
  }

  /** The loop is compiled, and still running, when its class is pooled for the first time. */
  private static void hotLoop() {
    Pool<Vector3> pool = new MakerPool<>(Vector3::new);
    Vector3[] vectors = {new Vector3(), new Vector3()};
    float sum = 0;
    for (int i = 0; i < 200_000_000; i++) {
      if (i == 199_999_999) {
        vectors[1] = pool.obtain(); // @Vector3-acquire
        pool.free(vectors[1]); // @Vector3-release
      }
      sum += vectors[i & 1].x; // @Vector3-use
    }
    keep(sum);
  }

  private static void passToALibrary() {
    Pool<Vector2> pool = new MakerPool<>(Vector2::new);
    Vector2 step = pool.obtain(); // @Vector2-acquire
    pool.free(step); // @Vector2-release
    new Vector2().add(step); // @Vector2-use
  }

  public static class Placed {
    public final Vector2 position = new Vector2();
  }

  private static void writeAPart() {
    Pool<Placed> pool = new MakerPool<>(Placed::new);
    Placed enemy = pool.obtain(); // @Placed-acquire
    pool.free(enemy); // @Placed-release
    enemy.position.set(1, 2); // @Placed-use
  }

  public static final class Followed extends Placed {}

  private static void writeAKeptPart() {
    Pool<Followed> pool = new MakerPool<>(Followed::new);
    Followed enemy = pool.obtain(); // @Followed-acquire
    Vector2 position = enemy.position;
    pool.free(enemy); // @Followed-release
    position.y = 3; // @Followed-use
  }

  public static final class Tagged {
    final List<String> tags = new ArrayList<>();
  }

  private static void addToAKeptList() {
    Pool<Tagged> pool = new MakerPool<>(Tagged::new);
    Tagged enemy = pool.obtain(); // @Tagged-acquire
    List<String> tags = enemy.tags;
    pool.free(enemy); // @Tagged-release
    tags.add("burning"); // @Tagged-use
  }

  public static final class Staged extends Actor {}

  private static void leaveOnTheStage() {
    Pool<Staged> pool = new MakerPool<>(Staged::new);
    Group stage = new Group();
    Staged enemy = pool.obtain(); // @Staged-acquire
    stage.addActor(enemy);
    pool.free(enemy); // @Staged-release
    stage.act(1); // @Staged-use
  }

  /** https://github.com/libgdx/libgdx/issues/4033 */
  private static void reAddAnAction() {
    Actor actor = new Actor();
    Action kept = Actions.sequence(Actions.moveBy(1, 1)); // @SequenceAction-acquire
    actor.addAction(kept);
    while (actor.hasActions()) {
      actor.act(1); // @SequenceAction-release
    }
    actor.addAction(kept); // @SequenceAction-use
    actor.act(1);
  }

  /** https://github.com/libgdx/libgdx/issues/5296 */
  private static void drawAFreedEffect() {
    ParticleEffectPool pool = new ParticleEffectPool(new ParticleEffect(), 1, 4);
    ParticleEffectPool.PooledEffect effect = pool.obtain(); // @PooledEffect-acquire
    effect.free(); // @PooledEffect-release
    effect.draw(null, 1); // @PooledEffect-use
  }

  public static final class Health implements Component {
    public int points;
  }

  private static void readARemovedComponent() {
    PooledEngine engine = new PooledEngine();
    Entity entity = engine.createEntity();
    Health health = engine.createComponent(Health.class); // @Health-acquire
    engine.addEntity(entity.add(health));
    engine.removeEntity(entity); // @Health-release
    keep(health.points); // @Health-use
  }

  public static final class Fish extends Pooled<String> {
    int worth;

    Fish(String species) {
      super(species);
    }
  }

  private static void poolCore() {
    Generator<String, Integer, Fish> pool = new Generator<>(Fish::new, (f, n) -> f.worth = n);
    Fish fish = pool.acquire("cod", 3); // @Fish-acquire
    fish.release(); // @Fish-release
    keep(fish.isIdle() ? fish.id() : fish.type());
    keep(fish.worth); // @Fish-use
  }

  public static final class Spark {
    int heat;
  }

  static final class Sparks {
    private final ArrayDeque<Spark> free = new ArrayDeque<>();

    Spark take() {
      return free.isEmpty() ? new Spark() : free.pop();
    }

    void giveBack(Spark spark) {
      spark.heat = 0;
      free.push(spark);
    }
  }

  private static void discovered() {
    Sparks pool = new Sparks();
    Spark spark = pool.take(); // @Spark-acquire
    pool.giveBack(spark); // @Spark-release
    keep(spark.heat); // @Spark-use
    pool.giveBack(pool.take());
  }

  public static final class Flake {
    boolean active;
    int height;
  }

  static final class Snow {
    private final Flake only = new Flake();

    Flake next() {
      only.active = true;
      return only;
    }
  }

  public static final String POOLS =
      """
      pools:
        - class: com.example.strict.IdleUses$Snow
          acquire: next
          idleWhen: {field: "com.example.strict.IdleUses$Flake#active", is: false}
      """;

  private static void flagged() {
    Flake flake = new Snow().next(); // @Flake-acquire
    flake.active = false; // @Flake-release
    keep(flake.active);
    keep(flake.height); // @Flake-use
  }

  public static final class Packet {
    int length;
  }

  static final class Packets {
    private final Queue<Packet> free = new ConcurrentLinkedQueue<>();
    Runnable meanwhile = () -> {};

    Packet take() {
      Packet packet = free.poll();
      return packet == null ? new Packet() : packet;
    }

    void giveBack(Packet packet) {
      free.offer(packet);
      meanwhile.run();
      packet.length = 0; // @Packet-use
    }
  }

  /** https://github.com/EsotericSoftware/kryo/pull/665 */
  private static void resetAfterPublishing() {
    Packets pool = new Packets();
    Runnable send = () -> pool.take().length = 7; // @Packet-acquire
    Packet packet = pool.take();
    pool.meanwhile = () -> CompletableFuture.runAsync(send).join();
    pool.giveBack(packet); // @Packet-release
    keep(packet.length);
  }
}
