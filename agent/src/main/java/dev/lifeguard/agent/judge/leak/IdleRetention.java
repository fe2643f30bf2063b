package dev.lifeguard.agent.judge.leak;

import dev.lifeguard.agent.heap.HeapSearch;
import dev.lifeguard.agent.heap.ReferenceField;
import dev.lifeguard.agent.judge.ReportedPool;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.ledger.objects.ObjectState;
import java.nio.Buffer;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Measures the memory that only idle objects keep alive, for each field through which they do. */
final class IdleRetention {
  static final long MIN_BYTES = 1_000_000;

  /** What idle objects keep alive through one field. */
  static final class Retained {
    final ReportedPool pool;
    final ReferenceField field;

    /** Whether the field holds the object's own part; null until that matters. */
    @Nullable Boolean ownPart;

    /** The largest confirmed figures, which are 0 until there are any. */
    long bytes;

    long idleObjects;

    private long sampledBytes;
    private long sampledObjects;

    /** The identity hash of the first value that kept anything alive, now and one search ago. */
    private int firstValue;

    private int previousFirstValue;

    Retained(ReportedPool pool, ReferenceField field) {
      this.pool = pool;
      this.field = field;
    }

    private boolean isLarge() {
      return sampledBytes >= MIN_BYTES && Boolean.FALSE.equals(ownPart);
    }
  }

  private final IdentityHashMap<ReferenceField, Retained> byField = new IdentityHashMap<>();
  private final List<Retained> all = new ArrayList<>();
  private final Histories histories;
  private final ToLongFunction<Object> sizeOf;

  IdleRetention(Histories histories, ToLongFunction<Object> sizeOf) {
    this.histories = histories;
    this.sizeOf = sizeOf;
  }

  /** The search postpones these objects, so that it can tell what only they refer to. */
  boolean isIdle(Object object) {
    return poolOfIdle(object) != null;
  }

  void reset() {
    for (Retained retained : all) {
      retained.sampledBytes = 0;
      retained.sampledObjects = 0;
      retained.firstValue = 0;
    }
  }

  /** Expands the idle objects that the search has reached, from the number {@code from} on. */
  void measure(HeapSearch search, int from) {
    int firstOfStage = search.size();
    for (int index = search.nextPostponed(from);
        index >= 0;
        index = search.nextPostponed(index + 1)) {
      for (ReferenceField field : search.fieldsOf(search.get(index))) {
        measure(search, index, field, firstOfStage);
      }
    }
  }

  /** Whether the last search found a large amount that has not been confirmed yet. */
  boolean hasNewCandidate() {
    for (Retained retained : all) {
      if (retained.isLarge() && retained.bytes == 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Takes in the last search. Beside the running game it can miss a path, so two in a row must
   * agree; and at exit the game may have let go of everything, so only known fields are updated.
   */
  void confirm(SearchTrigger trigger) {
    for (Retained retained : all) {
      boolean repeated = retained.firstValue == retained.previousFirstValue && !trigger.atExit();
      if (retained.isLarge()
          && (trigger.onGameThread() || repeated || retained.bytes > 0)
          && retained.sampledBytes > retained.bytes) {
        retained.bytes = retained.sampledBytes;
        retained.idleObjects = retained.sampledObjects;
      }
      retained.previousFirstValue = retained.isLarge() ? retained.firstValue : 0;
    }
  }

  List<Retained> confirmed() {
    List<Retained> confirmed = new ArrayList<>(all);
    confirmed.removeIf(retained -> retained.bytes == 0);
    return confirmed;
  }

  private void measure(HeapSearch search, int index, ReferenceField field, int firstOfStage) {
    Object object = search.get(index);
    Object value = HeapSearch.valueOf(object, field);
    int first = search.size();
    search.runThrough(index, field);
    Retained retained = byField.get(field);
    if (value == null
        || isBuffer(value)
        || isIdle(value)
        || (retained == null && search.size() == first)) {
      return;
    }
    if (retained == null) {
      ReportedPool pool = poolOfIdle(object);
      if (pool == null) {
        return; // The game has acquired it since.
      }
      retained = new Retained(pool, field);
      byField.put(field, retained);
      all.add(retained);
    }
    if (Boolean.TRUE.equals(retained.ownPart)) {
      return;
    }
    for (int reached = first; reached < search.size(); reached++) {
      retained.sampledBytes += sizeOf.applyAsLong(search.get(reached));
    }
    if (retained.firstValue == 0 && search.size() > first) {
      retained.firstValue = System.identityHashCode(value);
    }
    retained.sampledObjects += search.indexOf(value) >= firstOfStage ? 1 : 0;
    if (retained.sampledBytes >= MIN_BYTES && retained.ownPart == null) {
      retained.ownPart = OwnPartCheck.holdsOwnPart(object.getClass(), field);
    }
  }

  private @Nullable ReportedPool poolOfIdle(Object object) {
    ObjectState state = Ledger.stateOf(object);
    return state == null ? null : histories.poolOfIdle(state);
  }

  /** An array of primitives or a buffer is the object's own, whoever put it there. */
  private static boolean isBuffer(Object value) {
    return value instanceof Buffer || (value.getClass().isArray() && !(value instanceof Object[]));
  }
}
