package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.ashley.systems.IteratingSystem;
import com.badlogic.gdx.graphics.g2d.ParticleEffect;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool;
import com.badlogic.gdx.graphics.g2d.ParticleEmitter;
import com.badlogic.gdx.graphics.g2d.Sprite;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Stage;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.actions.TemporalAction;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.SortedIntList;
import com.example.kit.Headless;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What healthy games, their pools and their libraries do around idle and reused objects. */
public final class SoundHabits {
  private static final int ROUNDS = 200;

  private SoundHabits() {}

  public static void main(String[] args) throws Exception {
    setBeforeUse();
    overrides();
    resetBeforeTheRelease();
    givenByTheGame();
    madeOnFirstNeed();
    actors();
    effects();
    entities();
    sortedList();
    handWritten();
    flagged();
  }

  public static final class Parked {
    final Vector2 position = new Vector2();
    final List<String> notes = new ArrayList<>();
    final Array<String> hits = new Array<>();
    int generation;
    int layer;

    void hide() {
      layer = -1;
    }

    void reset() {
      generation++;
    }
  }

  private static void resetBeforeTheRelease() {
    Pool<Parked> pool =
        new MakerPool<>(Parked::new) {
          @Override
          public void free(Parked parked) {
            parked.hide();
            parked.position.set(-100, -100);
            super.free(parked);
          }
        };
    for (int i = 0; i < ROUNDS; i++) {
      Parked parked = pool.obtain();
      keep(parked.generation + parked.layer + parked.position.x);
      if (!parked.notes.isEmpty()) {
        parked.notes.clear();
      }
      if (parked.hits.size > 0) {
        parked.hits.clear();
      }
      parked.notes.add("seen");
      parked.hits.add("wall");
      parked.reset();
      pool.free(parked);
    }
  }

  public static final class Given {
    int charge;
  }

  private static void givenByTheGame() {
    Pool<Given> pool = new MakerPool<>(Given::new);
    Given used = new Given();
    used.charge = 7;
    pool.free(used);
    pool.free(new Given());
    for (int i = 0; i < ROUNDS; i++) {
      Given given = pool.obtain();
      keep(given.charge);
      given.charge = 0;
      pool.free(given);
    }
  }

  public static final class Lazy {
    Vector2 position;
    Array<String> hits;
    Vector2 scratch;
    List<String> notes;
    int[] samples;

    @SuppressWarnings("AssignmentExpression") // Games write it so.
    Vector2 scratch() {
      return scratch != null ? scratch : (scratch = new Vector2());
    }

    void prepare(int size) {
      if (position == null) {
        position = new Vector2();
        hits = new Array<>();
      }
      if (notes == null) {
        notes = Collections.synchronizedList(new ArrayList<>());
      }
      if (samples == null || samples.length < size) {
        int[] larger = new int[size];
        samples = larger;
      }
      hits.clear();
    }
  }

  private static void madeOnFirstNeed() {
    Pool<Lazy> pool = new MakerPool<>(Lazy::new);
    for (int i = 0; i < ROUNDS; i++) {
      Lazy lazy = pool.obtain();
      lazy.prepare(i);
      keep(lazy.scratch().set(i, i));
      pool.free(lazy);
    }
  }

  static final class World {
    int score;
  }

  public static final class Tidy implements Pool.Poolable, Cloneable {
    final World world;
    final Vector2 position = new Vector2();
    final Array<String> hits = new Array<>();
    final ObjectMap<Integer, String> marks = new ObjectMap<>(2);
    final List<String> tags = new ArrayList<>();
    Vector2 gift = new Vector2();
    float[] samples;
    StringBuilder label;
    Vector2 scratch;
    int damage;
    int restored;
    int level;
    int uses;
    public int reflected;

    Tidy(World world) {
      this.world = world;
    }

    void setLevel(int wanted) {
      if (level != wanted) {
        level = wanted;
      }
    }

    void work(int size) {
      if (samples == null || samples.length < size) {
        samples = new float[size];
      }
      if (label == null) {
        label = new StringBuilder();
      }
      if (scratch == null) {
        scratch = new Vector2();
      }
      keep(scratch.set(position).len() + samples.length + damage + restored + level + uses);
    }

    Tidy copy() throws CloneNotSupportedException {
      return (Tidy) super.clone();
    }

    @Override
    public void reset() {
      uses++;
      gift = new Vector2();
      marks.clear();
    }
  }

  private static void setBeforeUse() throws Exception {
    World world = new World();
    Pool<Tidy> pool = new MakerPool<>(() -> new Tidy(world));
    for (int i = 1; i <= ROUNDS; i++) {
      Tidy tidy = pool.obtain();
      tidy.damage = i;
      tidy.position.set(i, i).scl(2);
      tidy.setLevel(i);
      tidy.hits.clear();
      tidy.hits.add("hit");
      tidy.tags.clear();
      tidy.tags.add("tag");
      tidy.hits.forEach(Sink::keep);
      for (int mark = 0; mark < i; mark++) {
        tidy.marks.put(mark, "");
      }
      Tidy.class.getField("reflected").setInt(tidy, -i);
      keep(tidy.reflected + tidy.tags.size());
      tidy.reflected = i;
      tidy.work(i);
      tidy.restored = 1;
      tidy.restored = 0;
      Vector2 given = tidy.gift;
      Tidy copy = tidy.copy();
      pool.free(tidy);
      world.score++;
      given.x++;
      copy.damage++;
    }
  }

  public static final class Overridden {
    int health;
    int armour;
  }

  private static void overrides() {
    Pool<Overridden> pool =
        new MakerPool<>(Overridden::new, 1) {
          @Override
          public void free(Overridden object) {
            object.armour = 3;
            super.free(object);
            object.health = object.health > 0 ? 100 : 50;
          }
        };
    for (int i = 0; i < ROUNDS; i++) {
      Overridden one = pool.obtain();
      Overridden other = pool.obtain();
      one.health += one.armour++;
      pool.free(one);
      pool.free(other);
    }
    pool.clear();
  }

  public static final class Enemy extends Actor {}

  public static final class Blink extends TemporalAction {
    Actor blinking;

    @Override
    public void setActor(Actor actor) {
      super.setActor(actor);
      blinking = actor;
    }

    @Override
    protected void update(float percent) {
      keep(blinking);
    }
  }

  private static void actors() {
    Stage stage = Headless.stage();
    Pool<Enemy> enemies = new MakerPool<>(Enemy::new);
    Pool<Blink> blinks = new MakerPool<>(Blink::new);
    for (int i = 0; i < ROUNDS; i++) {
      Enemy enemy = enemies.obtain();
      enemy.setPosition(i, i);
      enemy.setSize(i, 1);
      stage.addActor(enemy);
      Blink blink = blinks.obtain();
      blink.setPool(blinks);
      enemy.addAction(blink);
      Runnable die =
          () -> {
            enemy.remove();
            enemy.clearActions();
            enemies.free(enemy);
          };
      enemy.addAction(
          Actions.sequence(
              Actions.parallel(Actions.fadeOut(1), Actions.repeat(2, Actions.moveBy(1, 1, 1))),
              Actions.delay(1),
              Actions.run(die)));
      stage.act(0.5f);
    }
  }

  private static void effects() {
    ParticleEffect template = new ParticleEffect();
    ParticleEmitter emitter = new ParticleEmitter();
    emitter.setMaxParticleCount(4);
    emitter.setSprites(Array.with(new Sprite()));
    template.getEmitters().add(emitter);
    ParticleEffectPool pool = new ParticleEffectPool(template, 1, 2);
    for (int i = 0; i < ROUNDS; i++) {
      ParticleEffectPool.PooledEffect effect = pool.obtain();
      effect.setPosition(i, i);
      effect.scaleEffect(2);
      effect.update(0.1f);
      keep(effect.isComplete());
      effect.free();
    }
  }

  public static final class Lifetime implements Component, Pool.Poolable {
    int frames;

    @Override
    public void reset() {
      frames = 0;
    }
  }

  public static final class Burning implements Component {}

  private static void entities() {
    PooledEngine engine = new PooledEngine();
    Family living = Family.all(Lifetime.class).get();
    engine.addEntityListener(
        living,
        new EntityListener() {
          @Override
          public void entityAdded(Entity entity) {
            entity.add(engine.createComponent(Burning.class));
          }

          @Override
          public void entityRemoved(Entity entity) {
            keep(entity.getComponent(Lifetime.class).frames);
            entity.remove(Burning.class);
          }
        });
    engine.addSystem(
        new IteratingSystem(living) {
          @Override
          protected void processEntity(Entity entity, float delta) {
            if (entity.getComponent(Lifetime.class).frames++ == 3) {
              engine.removeEntity(entity);
              keep(entity.isScheduledForRemoval());
            }
          }
        });
    for (int i = 0; i < ROUNDS; i++) {
      engine.addEntity(engine.createEntity().add(engine.createComponent(Lifetime.class)));
      engine.update(1);
    }
    engine.removeAllEntities();
    engine.clearPools();
  }

  private static void sortedList() {
    SortedIntList<String> list = new SortedIntList<>();
    for (int i = 0; i < ROUNDS; i++) {
      list.insert(i, "a");
      list.insert(-i, "b");
      list.clear();
    }
  }

  public static final class Shell {
    boolean inUse;
    Vector2 origin = new Vector2();
    int fuel;

    boolean isInUse() {
      return inUse;
    }

    void dispose() {
      fuel = 0;
    }
  }

  static final class Shells {
    private final ArrayDeque<Shell> free = new ArrayDeque<>();

    Shell take(Vector2 origin) {
      Shell shell = free.isEmpty() ? new Shell() : free.pop();
      shell.inUse = true;
      shell.origin = origin;
      shell.fuel = 10;
      return shell;
    }

    void giveBack(Shell shell) {
      free.push(shell);
      shell.inUse = false;
    }

    void dispose() {
      for (Shell shell : free) {
        shell.dispose();
      }
    }
  }

  private static void handWritten() {
    Shells pool = new Shells();
    Vector2 cannon = new Vector2();
    for (int i = 0; i < ROUNDS; i++) {
      Shell shell = pool.take(cannon);
      shell.fuel--;
      pool.giveBack(shell);
      cannon.x++;
      keep(shell.inUse || shell.isInUse());
    }
    pool.dispose();
  }

  public static final class Flake {
    boolean active;
    int height;

    void fall() {
      if (active && --height == 0) {
        active = false;
        melt();
      }
    }

    private void melt() {
      height = -1;
    }
  }

  /** Described in {@link #POOLS}. */
  static final class Snow {
    final Flake[] all = {new Flake(), new Flake(), new Flake(), new Flake(), new Flake()};

    Flake next() {
      for (Flake flake : all) {
        if (!flake.active) {
          flake.active = true;
          return flake;
        }
      }
      return null;
    }
  }

  public static final String POOLS =
      """
      pools:
        - class: com.example.strict.SoundHabits$Snow
          acquire: next
          idleWhen: {field: "com.example.strict.SoundHabits$Flake#active", is: false}
        - class: com.example.strict.SoundHabits$Shells
          acquire: take
          release: giveBack
      """;

  private static void flagged() {
    Snow snow = new Snow();
    for (int i = 0; i < ROUNDS; i++) {
      snow.next().height = 1 + i % 3;
      for (Flake flake : snow.all) {
        flake.fall();
      }
    }
  }
}
