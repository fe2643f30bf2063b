package com.example.handmade;

import com.example.handmade.Certain.ActiveAndFree;
import com.example.handmade.Doubtful.Arena;
import com.example.handmade.Doubtful.DrainOnly;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;

/** Healthy uses of pools whose objects do not come back one at a time. */
public final class AllAtOnce {
  public static final int FRAMES = 500;
  public static final int EACH_FRAME = 4;

  public static final class Freed {}

  public static final class Disposed {}

  public static final class Prewarmed {}

  public static final class Swept {}

  private AllAtOnce() {}

  public static void main(String[] args) {
    Pool freed = new Pool(Freed::new);
    Pool disposed = new Pool(Disposed::new);
    Pool prewarmed = new Pool(Prewarmed::new);
    prewarmed.free(prewarmed.make());
    Sweeping sweeping = new Sweeping();
    Open open = new Open();
    DrainOnly drained = new DrainOnly();
    for (int frame = 0; frame < FRAMES; frame++) {
      for (int i = 0; i < EACH_FRAME; i++) {
        freed.obtain();
        prewarmed.free(prewarmed.obtain());
        disposed.free(disposed.obtain());
        sweeping.give(sweeping.take());
        open.give(open.take());
        Arena.next();
        drained.request();
      }
      freed.freeEverything();
      disposed.obtain();
      disposed.dispose();
      sweeping.last = sweeping.take();
      sweeping.endFrame();
      Intruder.push(open, open.take());
      Arena.resetPool();
    }
    System.gc();
    // Used after the collection, so that these pools have outlived whatever they dropped.
    prewarmed.free(prewarmed.obtain());
    System.out.println(disposed.obtain().getClass().getSimpleName());
  }

  private static final class Pool extends ActiveAndFree<Object> {
    private final Supplier<Object> factory;

    Pool(Supplier<Object> factory) {
      this.factory = factory;
    }

    @Override
    protected Object make() {
      return factory.get();
    }
  }

  private static final class Sweeping {
    private final Deque<Swept> free = new ArrayDeque<>();
    Swept last;

    Swept take() {
      return free.isEmpty() ? new Swept() : free.pop();
    }

    void give(Swept object) {
      free.push(object);
    }

    void endFrame() {
      free.push(last);
    }
  }
}
