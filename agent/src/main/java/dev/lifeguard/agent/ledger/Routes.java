package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.ForceInline;
import org.jspecify.annotations.Nullable;

/** Checks, as a facade returns, whether the object that it was given ever reached a pool. */
final class Routes {
  private Routes() {}

  @ForceInline
  static void routed(int type, @Nullable Object object, int site) {
    Tally last = Tallies.recent(Lane.current(), type, site);
    if (object == null
        || (last != null && last.releases > 0 && last.kind.refersTo(object.getClass()))) {
      return; // This line's releases of that class do reach a pool.
    }
    Entry entry = Kind.of(object).find(object);
    // If this site did release it, another thread has acquired it since.
    if (entry != null && entry.inUse() && (site == 0 || entry.releasedAt != site)) {
      Transitions.ignored(entry, site);
    }
  }

  static void routedEach(int type, @Nullable Object container, int site) {
    if (container != null) {
      Elements layout = Elements.of(container.getClass());
      Object[] objects = layout.arrayOf(container);
      for (int i = layout.sizeOf(container, objects) - 1; i >= 0; i--) {
        routed(type, objects[i], site);
      }
    }
  }

  /**
   * Returns the site, and above it this thread's releases there so far. The object's own state
   * could not show a release, since another thread may have it again by then.
   */
  static long mayDrop(Lane lane, int type, @Nullable Object pool, @Nullable Object object) {
    Tally tally = pool == null ? null : Hooks.tally(lane, type, lane.site, pool);
    if (tally == null || object == null) {
      return 0;
    }
    lane.site = tally.site();
    return mark(tally, object);
  }

  static void mayHaveDropped(int type, @Nullable Object pool, @Nullable Object object, long mark) {
    Tally tally = pool == null ? null : Hooks.tally(Lane.current(), type, (char) mark, pool);
    if (tally != null && object != null && mark(tally, object) == mark) {
      tally.release(pool, object);
    }
  }

  private static long mark(Tally tally, Object object) {
    Tally own = tally.of(object);
    return (own == null ? 0 : own.releases) << Character.SIZE | tally.site();
  }
}
