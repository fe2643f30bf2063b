package com.example.safety;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.SortedIntList;
import com.example.kit.MakerPool;
import java.util.ArrayDeque;
import java.util.Deque;

/** Makes and drops far more pools, objects and threads than the agent could keep records of. */
public final class ShortLives {
  public static final int POOLS = 200_000;
  public static final int OBJECTS = 1_000_000;
  public static final int THREADS = 3_000;

  public static final class Token {}

  public static final class Handmade {}

  public static final class Twice implements Pool.Poolable {
    @Override
    public void reset() {}
  }

  public static final class Discarded {}

  public static final class Visited {}

  /** Only looks like a pool. */
  static final class Lexer {
    private final Deque<Token> pushedBack = new ArrayDeque<>();

    Token next() {
      return pushedBack.isEmpty() ? new Token() : pushedBack.pop();
    }

    void unread(Token token) {
      pushedBack.push(token);
    }
  }

  static final class HandmadePool {
    private final Deque<Handmade> idle = new ArrayDeque<>();

    Handmade take() {
      return idle.isEmpty() ? new Handmade() : idle.pop();
    }

    void give(Handmade object) {
      idle.push(object);
    }
  }

  private static final Pool<Discarded> SMALL = new MakerPool<>(Discarded::new, 1);

  private ShortLives() {}

  public static void main(String[] args) throws InterruptedException {
    for (int i = 0; i < POOLS; i++) {
      new Lexer().next();
      SortedIntList<String> list = new SortedIntList<>();
      list.insert(1, "kept");
      list.clear();
      list.insert(2, "dropped with the list");
      HandmadePool pool = new HandmadePool();
      pool.give(pool.take());
      pool.give(pool.take());
    }
    releaseTwiceInTheLastOfManyPools();
    for (int i = 0; i < OBJECTS; i++) {
      Discarded first = SMALL.obtain();
      SMALL.free(SMALL.obtain());
      SMALL.free(first);
    }
    Pool<Visited> visited = new MakerPool<>(Visited::new);
    for (int i = 0; i < THREADS; i++) {
      Thread thread = new Thread(() -> visited.free(visited.obtain()));
      thread.start();
      thread.join();
    }
  }

  private static void releaseTwiceInTheLastOfManyPools() {
    for (int i = 1; i <= POOLS; i++) {
      Pool<Twice> pool =
          new Pool<>() {
            @Override
            protected Twice newObject() {
              return new Twice();
            }
          };
      Twice object = pool.obtain();
      pool.free(object);
      if (i == POOLS) {
        pool.free(object); // @again
      }
    }
  }
}
