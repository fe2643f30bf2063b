package dev.lifeguard.pool.bench;

import com.badlogic.gdx.utils.Pool;
import dev.lifeguard.pool.CheckedPool;
import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.Pooled;
import dev.lifeguard.pool.SimplePool;
import io.netty.util.Recycler;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;
import stormpot.Allocator;
import stormpot.Expiration;
import stormpot.Poolable;
import stormpot.Slot;
import stormpot.Timeout;

/**
 * Each pool, used as its manual says. Pools that have no type keys get one instance for each kind,
 * in an array: the quickest thing that a game could write by hand.
 */
final class Peers {
  static final String BASELINE = "libGDX `Pool`";

  /** The pools whose ratio to the baseline has a target. */
  static final List<String> OURS = List.of("`SimplePool`", "`CheckedPool`", "`Generator`");

  static final List<String> OTHERS =
      List.of("`new`", "Netty `Recycler`", "Stormpot", "Commons Pool");

  private Peers() {}

  static Peer<?> named(String name, int kinds, int mostOfAKind) {
    return switch (name) {
      case "`SimplePool`" -> keyed(kinds, Simple::new);
      case "`CheckedPool`" -> keyed(kinds, Checked::new, item -> item.kind);
      case "`Generator`" -> new PoolCore();
      case BASELINE -> keyed(kinds, Gdx::new);
      case "`new`" -> new Unpooled();
      case "Netty `Recycler`" -> keyed(kinds, Netty::new);
      case "Stormpot" -> keyed(kinds, kind -> new Storm(kind, 2 * mostOfAKind));
      case "Commons Pool" -> keyed(kinds, Commons::new);
      default -> throw new IllegalArgumentException("No such pool: " + name);
    };
  }

  private static <T extends Item> Peer<T> keyed(int kinds, Function<Kind, Peer<T>> maker) {
    return keyed(kinds, maker, item -> item.kind);
  }

  @SuppressWarnings("EnumOrdinal") // An array by ordinal gives the peers their best time.
  private static <T> Peer<T> keyed(
      int kinds, Function<Kind, Peer<T>> maker, Function<T, Kind> kindOf) {
    if (kinds == 1) {
      return maker.apply(Kind.A);
    }
    @SuppressWarnings("unchecked") // The maker gives nothing else.
    Peer<T>[] pools =
        (Peer<T>[]) Arrays.stream(Kind.values(), 0, kinds).map(maker).toArray(Peer<?>[]::new);
    return new Peer<>() {
      @Override
      public T acquire(Kind kind) {
        return pools[kind.ordinal()].acquire(kind);
      }

      @Override
      public void release(T item) {
        pools[kindOf.apply(item).ordinal()].release(item);
      }
    };
  }

  static class Item implements Pool.Poolable {
    final Kind kind;
    float x;
    float y;

    Item(Kind kind) {
      this.kind = kind;
    }

    static <T extends Item> T placed(T item) {
      item.x = 1;
      item.y = 2;
      return item;
    }

    @Override
    public void reset() {
      x = 0;
      y = 0;
    }
  }

  static final class Simple implements Peer<Item> {
    private final SimplePool<Item> pool;

    Simple(Kind kind) {
      pool = new SimplePool<>(() -> new Item(kind), Item::reset);
    }

    @Override
    public Item acquire(Kind kind) {
      return Item.placed(pool.acquire());
    }

    @Override
    public void release(Item item) {
      pool.release(item);
    }
  }

  static final class Checked implements Peer<Checked.CheckedItem> {
    static final class CheckedItem extends Pooled.Unkeyed {
      final Kind kind;
      float x;
      float y;

      CheckedItem(Kind kind) {
        this.kind = kind;
      }

      @Override
      protected void onRelease() {
        x = 0;
        y = 0;
      }
    }

    private final CheckedPool<CheckedItem> pool;

    Checked(Kind kind) {
      pool = new CheckedPool<>(() -> new CheckedItem(kind));
    }

    @Override
    public CheckedItem acquire(Kind kind) {
      CheckedItem item = pool.acquire();
      item.x = 1;
      item.y = 2;
      return item;
    }

    @Override
    public void release(CheckedItem item) {
      pool.release(item);
    }
  }

  static final class PoolCore implements Peer<PoolCore.OurItem> {
    static final class OurItem extends Pooled<Kind> {
      float x;
      float y;

      OurItem(Kind kind) {
        super(kind);
      }

      void place(Void unused) {
        x = 1;
        y = 2;
      }

      @Override
      protected void onRelease() {
        x = 0;
        y = 0;
      }
    }

    private final Generator<Kind, Void, OurItem> pool =
        new Generator<>(OurItem::new, OurItem::place);

    @Override
    public OurItem acquire(Kind kind) {
      return pool.acquire(kind, null);
    }

    @Override
    public void release(OurItem item) {
      pool.release(item);
    }
  }

  static final class Unpooled implements Peer<Item> {
    @Override
    public Item acquire(Kind kind) {
      return Item.placed(new Item(kind));
    }

    @Override
    public void release(Item item) {}
  }

  static final class Gdx implements Peer<Item> {
    private final Pool<Item> pool;

    Gdx(Kind kind) {
      pool =
          new Pool<>() {
            @Override
            protected Item newObject() {
              return new Item(kind);
            }
          };
    }

    @Override
    public Item acquire(Kind kind) {
      return Item.placed(pool.obtain());
    }

    @Override
    public void release(Item item) {
      pool.free(item);
    }
  }

  static final class Netty implements Peer<Netty.NettyItem> {
    static final class NettyItem extends Item {
      final Recycler.Handle<NettyItem> handle;

      NettyItem(Kind kind, Recycler.Handle<NettyItem> handle) {
        super(kind);
        this.handle = handle;
      }
    }

    private final Recycler<NettyItem> pool;

    Netty(Kind kind) {
      pool =
          new Recycler<>() {
            @Override
            protected NettyItem newObject(Handle<NettyItem> handle) {
              return new NettyItem(kind, handle);
            }
          };
    }

    @Override
    public NettyItem acquire(Kind kind) {
      return Item.placed(pool.get());
    }

    @Override
    public void release(NettyItem item) {
      item.reset();
      item.handle.recycle(item);
    }
  }

  static final class Storm implements Peer<Storm.StormItem> {
    static final class StormItem extends Item implements Poolable {
      private final Slot slot;

      StormItem(Kind kind, Slot slot) {
        super(kind);
        this.slot = slot;
      }

      @Override
      public void release() {
        reset();
        slot.release(this);
      }
    }

    private static final Timeout NO_WAIT = new Timeout(0, TimeUnit.NANOSECONDS);

    private final stormpot.Pool<StormItem> pool;

    Storm(Kind kind, int size) {
      Allocator<StormItem> allocator =
          new Allocator<>() {
            @Override
            public StormItem allocate(Slot slot) {
              return new StormItem(kind, slot);
            }

            @Override
            public void deallocate(StormItem item) {}
          };
      // Its quickest set-up: no clock, no leak detection, no thread of its own, and room to spare.
      pool =
          stormpot.Pool.fromInline(allocator)
              .setExpiration(Expiration.never())
              .setPreciseLeakDetectionEnabled(false)
              .setSize(size)
              .build();
    }

    @Override
    public StormItem acquire(Kind kind) {
      try {
        // A claim that may wait sometimes sleeps though objects are idle, so ask again instead.
        StormItem item = pool.claim(NO_WAIT);
        while (item == null) {
          item = pool.claim(NO_WAIT);
        }
        return Item.placed(item);
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void release(StormItem item) {
      item.release();
    }
  }

  static final class Commons implements Peer<Item> {
    private final GenericObjectPool<Item> pool;

    Commons(Kind kind) {
      pool =
          new GenericObjectPool<>(
              new BasePooledObjectFactory<>() {
                @Override
                public Item create() {
                  return new Item(kind);
                }

                @Override
                public PooledObject<Item> wrap(Item item) {
                  return new DefaultPooledObject<>(item);
                }
              });
      pool.setMaxTotal(-1);
      pool.setMaxIdle(-1);
    }

    @Override
    public Item acquire(Kind kind) {
      try {
        return Item.placed(pool.borrowObject());
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public void release(Item item) {
      item.reset();
      pool.returnObject(item);
    }
  }
}
