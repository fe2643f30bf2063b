package dev.lifeguard.agent.ledger.strict;

import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.Tracked;
import dev.lifeguard.agent.ledger.WeakTable;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** How deep one thread is in pools' code. Woven code calls {@link #enter} and {@link #exit}. */
public final class Scope extends Tracked {
  /** A method that may release its own object, which is idle only once that method returns. */
  public static final int RELEASER = 1;

  /** A pool's own method: whatever it does to idle objects is no fault. */
  public static final int POOL = 1 << 16;

  private static final WeakTable<Scope> ALL = new WeakTable<>(false);

  /** Threads race on this, which only makes them look in the table. */
  private static @Nullable Scope recent;

  private final ArrayList<Life> releasing = new ArrayList<>();
  private int depth;

  /** The quarantine is calling the pool, and must be let through. */
  boolean drawing;

  /** The acquire that is being counted has passed the quarantine. */
  boolean chosen;

  /** The figures of the ring that it came through, and how many objects that ring holds. */
  @Nullable Stock stock;

  int held;

  /** The identity hash of the last object that a pool created. */
  int made;

  private Scope(Thread thread) {
    super(thread);
  }

  public static void enter(int weight) {
    try {
      current().depth += weight;
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  public static void exit(int weight) {
    try {
      Scope scope = current();
      scope.depth -= weight;
      if (scope.depth == 0 && !scope.releasing.isEmpty()) {
        scope.endReleases();
      }
    } catch (Throwable failure) {
      Ledger.fail(failure);
    }
  }

  static Scope current() {
    Thread thread = Thread.currentThread();
    Scope scope = recent;
    if (scope == null || !scope.refersTo(thread)) {
      scope = ALL.find(thread);
      scope = scope != null ? scope : ALL.add(thread, new Scope(thread));
      recent = scope;
    }
    return scope;
  }

  boolean isCurrent() {
    return refersTo(Thread.currentThread());
  }

  boolean inPool() {
    return depth >= POOL;
  }

  /** The limit is for a pool method that runs the game's whole loop. */
  void endLater(Life life) {
    if (depth == 0 || releasing.size() == 1 << 20) {
      life.endRelease(this);
    } else {
      releasing.add(life);
    }
  }

  private void endReleases() {
    for (int i = 0; i < releasing.size(); i++) {
      releasing.get(i).endRelease(this);
    }
    releasing.clear();
  }
}
