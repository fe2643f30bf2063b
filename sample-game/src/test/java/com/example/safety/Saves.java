package com.example.safety;

import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Json;
import com.badlogic.gdx.utils.Pool;
import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Output;
import com.example.kit.MakerPool;
import com.google.gson.Gson;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.ArrayDeque;
import java.util.HexFormat;

/** Prints its save file in four formats. None of its classes declares a serial version UID. */
@SuppressWarnings("serial")
public final class Saves {
  public static class Hero implements Pool.Poolable, Serializable {
    public int health;
    public String name;
    public Vector2 position = new Vector2();

    @Override
    public void reset() {
      health = 0;
      name = null;
      position.setZero();
    }
  }

  public static final class Arrow implements Serializable {
    public float speed;
  }

  /** A hand-written pool that is saved along with the world. */
  public static final class Quiver implements Serializable {
    private final ArrayDeque<Arrow> idle = new ArrayDeque<>();

    Arrow obtain() {
      Arrow arrow = idle.poll();
      return arrow == null ? new Arrow() : arrow;
    }

    void free(Arrow arrow) {
      idle.add(arrow);
    }
  }

  public static final class World implements Serializable {
    public Hero hero;
    public Vector2 wind;
    public Arrow arrow;
    public Quiver quiver = new Quiver();

    void populate() {
      Pool<Hero> heroes = new MakerPool<>(Hero::new);
      heroes.free(heroes.obtain());
      hero = heroes.obtain();
      hero.health = 9;
      hero.name = "Ada";
      hero.position.set(3, 4);
      wind = new MakerPool<>(Vector2::new).obtain().set(1, 2);
      quiver.free(quiver.obtain());
      arrow = quiver.obtain();
      arrow.speed = 5;
    }
  }

  private Saves() {}

  public static void main(String[] args) throws IOException {
    World world = new World();
    world.populate();
    ByteArrayOutputStream java = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(java)) {
      out.writeObject(world);
    }
    Kryo kryo = new Kryo();
    kryo.setRegistrationRequired(false);
    Output output = new Output(4096);
    kryo.writeObject(output, world);
    kryo.writeObject(output, kryo.copy(world.hero));

    System.out.println(HexFormat.of().formatHex(java.toByteArray()));
    System.out.println(HexFormat.of().formatHex(output.toBytes()));
    System.out.println(new Gson().toJson(world));
    System.out.println(new Json().toJson(world));
  }
}
