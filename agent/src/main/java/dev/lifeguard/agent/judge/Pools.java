package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.ledger.Account;
import dev.lifeguard.agent.sites.Notes;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Gives each account the pool under which it is reported. */
public final class Pools {
  private static final int LIMIT = 4096;

  private final Catalog catalog;
  private final Notes notes;
  private final ToLongFunction<Object> sizeOf;
  private final List<Pool> all = new CopyOnWriteArrayList<>();
  private final Map<Catalog.Known, Origin> overflow = new HashMap<>();

  Pools(Catalog catalog, Notes notes, ToLongFunction<Object> sizeOf) {
    this.catalog = catalog;
    this.notes = notes;
    this.sizeOf = sizeOf;
  }

  /** Those that are reported: a discovered class is not, until it has proved to be a pool. */
  public List<Pool> reported() {
    return all.stream().filter(pool -> pool.instances > 0).toList();
  }

  List<Pool> all() {
    return all;
  }

  /** {@code example} is one of its objects, if one is at hand. */
  Pool of(Account account, @Nullable Object example) {
    return account.notes instanceof Pool pool ? pool : assign(account, example);
  }

  private synchronized Pool assign(Account account, @Nullable Object example) {
    Catalog.Known known = catalog.get(account.pool.type);
    String type = account.kind.name;
    Origin origin = account.pool.origin instanceof Origin made ? made : null;
    if (origin == null || (all.size() >= LIMIT && !origin.poolsByType.containsKey(type))) {
      notes.add(
          "The limit of "
              + Text.count(LIMIT, "pool")
              + " was reached; later ones are counted together.");
      origin =
          overflow.computeIfAbsent(known, kind -> new Origin(kind, "Other", null, null, false));
      type = Object.class.getName();
    }
    Pool pool = origin.poolsByType.get(type);
    if (pool == null) {
      long size = example == null ? 0 : sizeOf.applyAsLong(example);
      boolean neverReturned =
          example != null && isAny(example.getClass(), known.library.neverReturned());
      pool = new Pool(all.size() + 1, origin, type, size, neverReturned);
      origin.poolsByType.put(type, pool);
      all.add(pool);
    }
    account.notes = pool;
    return pool;
  }

  private static boolean isAny(Class<?> type, List<String> names) {
    for (Class<?> next = type; next != null; next = next.getSuperclass()) {
      if (names.contains(next.getName())) {
        return true;
      }
    }
    return false;
  }
}
