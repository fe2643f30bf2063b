package com.example.checked;

import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.MakerPool;

/** The game that the sample tests try out. */
class Gun {
  static class Bullet implements Pool.Poolable {
    int x;
    int damage;

    @Override
    public void reset() {
      x = 0;
    }
  }

  static final Pool<Bullet> SHARED = new MakerPool<>(Bullet::new);

  final Pool<Bullet> pool;
  final Array<Bullet> flying = new Array<>();

  Gun() {
    this(SHARED);
  }

  Gun(Pool<Bullet> pool) {
    this.pool = pool;
  }

  static Gun withOwnPool() {
    return new Gun(new MakerPool<>(Bullet::new));
  }

  Gun fire(int shots) {
    for (int i = 0; i < shots; i++) {
      flying.add(pool.obtain()); // @fire
    }
    return this;
  }

  void hitAll() {
    while (flying.notEmpty()) {
      pool.free(flying.pop()); // @hit
    }
  }

  void hitAgain(Bullet bullet) {
    pool.free(bullet); // @again
  }

  void hitTwice() {
    Bullet bullet = fire(1).flying.peek();
    hitAll();
    hitAgain(bullet);
  }
}
