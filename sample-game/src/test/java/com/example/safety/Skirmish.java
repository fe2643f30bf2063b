package com.example.safety;

import com.badlogic.gdx.utils.Pool;

/** A short game with one fault. It needs nothing but libGDX, so any class loader can run it. */
public final class Skirmish {
  public static final int SHOTS = 1_000;

  public static final class Shot implements Pool.Poolable {
    @Override
    public void reset() {}
  }

  static final Pool<Shot> POOL =
      new Pool<>() {
        @Override
        protected Shot newObject() {
          return new Shot();
        }
      };

  private Skirmish() {}

  public static void main(String[] args) {
    Shot last = fire(SHOTS);
    POOL.free(last); // @again
    System.out.println("played");
  }

  static Shot fire(int shots) {
    Shot shot = null;
    for (int i = 0; i < shots; i++) {
      shot = POOL.obtain(); // @acquire
      POOL.free(shot); // @release
    }
    return shot;
  }
}
