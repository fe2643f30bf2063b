package com.example.strict;

import static com.example.strict.Sink.keep;

import com.badlogic.gdx.graphics.g2d.ParticleEffect;
import com.badlogic.gdx.graphics.g2d.ParticleEffectPool;
import com.badlogic.gdx.utils.FlushablePool;
import com.badlogic.gdx.utils.Pool;
import com.example.kit.Garbage;
import com.example.kit.MakerPool;
import com.jme3.util.TempVars;
import dev.lifeguard.pool.Generator;
import dev.lifeguard.pool.Pooled;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.pool2.BasePooledObjectFactory;
import org.apache.commons.pool2.PooledObject;
import org.apache.commons.pool2.impl.DefaultPooledObject;
import org.apache.commons.pool2.impl.GenericObjectPool;

/** Stale references that meet the next owner, and pools that a quarantine could upset. */
public final class Quarantined {
  public static final String POOLS =
      """
      pools:
        - class: com.example.strict.Quarantined$Slots
          acquire: take
          release: giveBack
        - class: com.example.strict.Quarantined$Strict
          acquire: take
          release: giveBack
        - class: com.example.strict.Quarantined$Waiting
          acquire: take
          release: giveBack
        - class: com.example.strict.Quarantined$Roster
          acquire: take
          release: giveBack
        - class: com.example.strict.Quarantined$Spinning
          acquire: take
          release: giveBack
        - class: com.example.strict.Quarantined$Stacked
          acquire: take
          release: giveBack
      """;

  private Quarantined() {}

  public static void main(String[] args) throws Exception {
    copyFromFreedTweens();
    removeLater();
    churn();
    bounded();
    flushed();
    dropAPool();
  }

  public static final class Tween {
    float target;
  }

  /** https://github.com/libgdx/libgdx/issues/686 */
  private static void copyFromFreedTweens() {
    Pool<Tween> pool = new MakerPool<>(Tween::new);
    Tween old = pool.obtain(); // @Tween-acquire
    pool.free(old); // @Tween-release
    Tween next = pool.obtain();
    next.target = 2;
    keep(old.target); // @Tween-use
  }

  public static final class Unit extends Pooled<String> {
    static int destroyed;
    boolean removed;

    Unit(String kind) {
      super(kind);
    }

    @Override
    protected void onDestroy() {
      destroyed++;
    }
  }

  /** https://github.com/libgdx/ashley/issues/69 */
  private static void removeLater() {
    Generator<String, Boolean, Unit> pool = new Generator<>(Unit::new, (u, b) -> u.removed = b);
    for (int tick = 0; tick < 500; tick++) {
      Unit pending = pool.acquire("orc", false); // @Unit-acquire
      pool.release(pending); // @Unit-release
      Unit newcomer = pool.acquire("orc", false);
      pending.removed = true; // @Unit-use
      System.out.print(pool.distributor().inUse("orc"));
      pool.release(newcomer);
    }
    pool.distributor().clear();
    System.out.print(" few extra: " + (pool.distributor().created() <= 2 + 4));
    System.out.println(" all destroyed: " + (Unit.destroyed == pool.distributor().created()));
  }

  public static final class Churned implements Pool.Poolable {
    static int made;
    static int resets;

    Churned() {
      made++;
    }

    @Override
    public void reset() {
      resets++;
    }
  }

  private static void churn() {
    Pool<Churned> pool = new MakerPool<>(Churned::new);
    List<Churned> live = new ArrayList<>();
    Random random = new Random(1);
    int peak = 0;
    for (int wave = 0; wave < 400; wave++) {
      int wanted = random.nextInt(10 + 2 * wave);
      peak = Math.max(peak, wanted);
      while (live.size() < wanted) {
        live.add(pool.obtain());
      }
      while (live.size() > wanted) {
        pool.free(live.remove(live.size() - 1));
      }
    }
    System.out.println("resets " + Churned.resets + ", bounded: " + (Churned.made <= peak + 64));
  }

  public static final class Slot {}

  static final class Slots {
    private final ArrayDeque<Slot> free = new ArrayDeque<>(List.of(new Slot(), new Slot()));

    Slot take() {
      return free.poll();
    }

    void giveBack(Slot slot) {
      free.push(slot);
    }
  }

  public static final class Ticket {}

  static final class Strict {
    private static final ArrayDeque<Ticket> FREE = new ArrayDeque<>(List.of(new Ticket()));

    private Strict() {}

    static Ticket take() {
      return FREE.pop();
    }

    static void giveBack(Ticket ticket) {
      FREE.push(ticket);
    }
  }

  public static final class Seat {}

  static final class Waiting {
    private final BlockingQueue<Seat> free =
        new ArrayBlockingQueue<>(1, false, List.of(new Seat()));

    Seat take() throws InterruptedException {
      return free.take();
    }

    void giveBack(Seat seat) {
      free.add(seat);
    }
  }

  public static final class Turn {}

  static final class Spinning {
    private final Queue<Turn> free = new ConcurrentLinkedQueue<>(List.of(new Turn()));

    Turn take() {
      Turn turn = null;
      while (turn == null) {
        turn = free.poll();
      }
      return turn;
    }

    void giveBack(Turn turn) {
      free.add(turn);
    }
  }

  public static final class Layer {}

  static final class Stacked {
    private final Layer[] layers = {new Layer(), new Layer()};
    private int top;

    Layer take() {
      return top < layers.length ? layers[top++] : null;
    }

    void giveBack(Layer layer) {
      top -= layers[top - 1] == layer ? 1 : 0;
    }
  }

  public static final class Member {}

  static final class Roster {
    final List<Member> active = new ArrayList<>();
    private final ArrayDeque<Member> free = new ArrayDeque<>();

    Member take() {
      Member member = free.isEmpty() ? new Member() : free.pop();
      active.add(member);
      return member;
    }

    void giveBack(Member member) {
      active.remove(member);
      free.push(member);
    }
  }

  public static final class Connection {}

  static final class Connections extends BasePooledObjectFactory<Connection> {
    @Override
    public Connection create() {
      return new Connection();
    }

    @Override
    public PooledObject<Connection> wrap(Connection connection) {
      return new DefaultPooledObject<>(connection);
    }
  }

  private static void bounded() throws Exception {
    Slots slots = new Slots();
    Waiting waiting = new Waiting();
    Roster roster = new Roster();
    Spinning spinning = new Spinning();
    Stacked stacked = new Stacked();
    GenericObjectPool<Connection> connections = new GenericObjectPool<>(new Connections());
    connections.setMaxTotal(1);
    int served = 0;
    for (int i = 0; i < 300; i++) {
      Slot one = slots.take();
      Slot other = slots.take();
      served += one != null && other != null && slots.take() == null ? 1 : 0;
      slots.giveBack(one);
      slots.giveBack(other);
      Strict.giveBack(Strict.take());
      waiting.giveBack(waiting.take());
      roster.giveBack(roster.take());
      spinning.giveBack(spinning.take());
      stacked.giveBack(stacked.take());
      connections.returnObject(connections.borrowObject());
      TempVars.get().release();
    }
    System.out.println("served " + served + ", active " + roster.active.size());
  }

  public static final class Quad {}

  private static void flushed() {
    FlushablePool<Quad> pool =
        new FlushablePool<>() {
          @Override
          protected Quad newObject() {
            return new Quad();
          }
        };
    for (int i = 0; i < 300; i++) {
      pool.obtain();
      pool.obtain();
      pool.flush();
    }
  }

  private static void dropAPool() {
    WeakReference<Object> pool = poolWhoseObjectsKnowIt();
    Garbage.collect();
    System.out.println("pool collected: " + pool.refersTo(null));
  }

  private static WeakReference<Object> poolWhoseObjectsKnowIt() {
    ParticleEffectPool pool = new ParticleEffectPool(new ParticleEffect(), 1, 4);
    for (int i = 0; i < 10; i++) {
      pool.obtain().free();
    }
    return new WeakReference<>(pool);
  }
}
