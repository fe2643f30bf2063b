package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;

/** Stale references that are held in fields, and used in several methods. */
public final class HeldReferences {
  private HeldReferences() {}

  public static void main(String[] args) {
    oneInheritedField();
    twoFieldsOfOneName();
    twoFieldsThatOneMethodUses();
    twoReleases();
  }

  public static final class Prey {
    int speed;
    int weight;
  }

  static class Animal {
    Prey prey;

    void act() {
      keep(prey.speed); // @Prey-first
    }
  }

  static final class Wolf extends Animal {
    @Override
    void act() {
      super.act();
      keep(prey.weight); // @Prey-second
    }
  }

  private static void oneInheritedField() {
    Pool<Prey> pool = new MakerPool<>(Prey::new);
    for (int i = 0; i < 5; i++) {
      Wolf wolf = new Wolf();
      wolf.prey = pool.obtain();
      pool.free(wolf.prey);
      wolf.act();
    }
  }

  public static final class Cargo {
    int weight;
  }

  static class Cart {
    private Cargo cargo;

    void roll() {
      keep(cargo.weight); // @Cargo-cart
    }
  }

  static final class Wagon extends Cart {
    private Cargo cargo;

    @Override
    void roll() {
      super.roll();
      keep(cargo.weight); // @Cargo-wagon
    }
  }

  private static void twoFieldsOfOneName() {
    Pool<Cargo> pool = new MakerPool<>(Cargo::new);
    Wagon wagon = new Wagon();
    wagon.cargo = pool.obtain();
    ((Cart) wagon).cargo = wagon.cargo;
    pool.free(wagon.cargo);
    wagon.roll();
  }

  public static final class Blade {
    int edge;
  }

  record Knight(Blade left, Blade right) {
    void inspect() {
      keep(left.edge); // @Blade-both
      keep(right.edge);
    }

    void parry() {
      keep(left.edge);
    }

    void strike() {
      keep(right.edge); // @Blade-right
    }
  }

  private static void twoFieldsThatOneMethodUses() {
    Pool<Blade> pool = new MakerPool<>(Blade::new);
    Knight knight = new Knight(pool.obtain(), pool.obtain());
    for (Blade blade : new Blade[] {knight.left(), knight.right()}) {
      pool.free(blade);
    }
    knight.inspect();
    knight.parry();
    knight.strike();
  }

  public static final class Key {
    int teeth;
  }

  record Door(Key key) {
    void lock() {
      keep(key.teeth); // @Key-lock
    }

    void unlock() {
      keep(key.teeth); // @Key-unlock
    }
  }

  private static void twoReleases() {
    Pool<Key> pool = new MakerPool<>(Key::new);
    Door front = new Door(pool.obtain());
    Door back = new Door(pool.obtain());
    pool.free(front.key());
    pool.free(back.key());
    front.lock();
    back.unlock();
  }
}
