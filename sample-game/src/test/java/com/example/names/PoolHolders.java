package com.example.names;

import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Pools;
import com.example.kit.MakerPool;
import dev.lifeguard.pool.CheckedPool;
import dev.lifeguard.pool.Pooled;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/** Keeps pools in the places where games keep them. Each pool has a pooled class of its own. */
public final class PoolHolders {
  public static class InStatic {}

  public static class InInstance {}

  public static class ByFactory {}

  public static class ByGetter {}

  public static class Passed {}

  public static class Twin {}

  public static class Shared {}

  public static class OnlyObtained {}

  public static class InLocal {}

  public static class Checked extends Pooled.Unkeyed {}

  public static class Apple {}

  public static class Pear {}

  private static final class Crate<T> {
    final Pool<T> inner;

    Crate(Supplier<T> maker) {
      inner = new MakerPool<>(maker);
    }
  }

  /** Naming a pool must not initialise it. */
  static final class Untouched {
    static final Pool<InLocal> SPARE = make(InLocal::new);

    static {
      System.out.println("initialised");
    }

    private Untouched() {}
  }

  private record Gun(Pool<Passed> ammunition) {
    void fire() {
      use(ammunition.obtain());
    }
  }

  private static final Pool<InStatic> STATIC = new MakerPool<>(InStatic::new);
  private final Pool<InInstance> instance;
  private final Pool<ByFactory> fromFactory = make(ByFactory::new);
  private final Pool<ByGetter> behindGetter = make(ByGetter::new);
  private final Pool<Twin> left = make(Twin::new);
  private final Pool<Twin> right = make(Twin::new);
  private final Pool<Shared> shared = Pools.get(Shared.class);
  private final OnlyObtained notAPool = Pools.obtain(OnlyObtained.class);

  private PoolHolders() {
    Pool<InInstance> local = new MakerPool<>(InInstance::new);
    local.fill(1);
    instance = local;
  }

  public static void main(String[] args) {
    new PoolHolders().play(args.length > 0);
  }

  private void play(boolean never) {
    for (Pool<?> pool :
        List.of(STATIC, instance, new Crate<>(Apple::new).inner, new Crate<>(Pear::new).inner)) {
      use(pool.obtain());
    }
    ByFactory twice = fromFactory.obtain();
    fromFactory.free(twice);
    fromFactory.free(twice);
    use(getPool().obtain());
    use(left.obtain());
    use(right.obtain());
    use(shared.obtain());
    use(notAPool);
    new Gun(new MakerPool<>(Passed::new)).fire();
    Pool<InLocal> local = new MakerPool<>(InLocal::new);
    use((never ? Untouched.SPARE : local).obtain());
    use(new CheckedPool<>(Checked::new).acquire());
  }

  void neverCalled(Twin twin) {
    left.free(twin);
  }

  private Pool<ByGetter> getPool() {
    return behindGetter;
  }

  private static <T> Pool<T> make(Supplier<T> maker) {
    return new MakerPool<>(maker);
  }

  private static void use(Object object) {
    Objects.requireNonNull(object);
  }
}
