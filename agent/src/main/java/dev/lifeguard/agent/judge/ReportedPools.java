package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.ReferenceCount;
import dev.lifeguard.agent.ledger.counters.PoolCounters;
import dev.lifeguard.agent.performance.size.CreationSize;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Assigns each {@link PoolCounters} to the {@link ReportedPool} under which it is reported. */
public final class ReportedPools {
  private static final int LIMIT = 4096;

  private final PoolCatalog catalog;
  private final CoverageNotes notes;
  private final ToLongFunction<Object> sizeOf;
  private final Function<String, byte @Nullable []> classFiles;
  private final List<ReportedPool> all = new CopyOnWriteArrayList<>();
  private final Map<String, PoolCreationSite> withoutLine = new HashMap<>();

  ReportedPools(
      PoolCatalog catalog,
      CoverageNotes notes,
      ToLongFunction<Object> sizeOf,
      Function<String, byte @Nullable []> classFiles) {
    this.classFiles = classFiles;
    this.catalog = catalog;
    this.notes = notes;
    this.sizeOf = sizeOf;
  }

  /** Those that are reported: a discovered class is not, until it has proved to be a pool. */
  public List<ReportedPool> reported() {
    return all.stream().filter(pool -> pool.instances > 0).toList();
  }

  public List<ReportedPool> all() {
    return all;
  }

  /** {@code example} is one of its objects, if one is at hand. */
  public ReportedPool of(PoolCounters poolCounters, @Nullable Object example) {
    int id = poolCounters.reportedAs;
    return id != 0 ? all.get(id - 1) : assign(poolCounters, example);
  }

  private synchronized ReportedPool assign(PoolCounters poolCounters, @Nullable Object example) {
    PoolCatalog.RegisteredPool registered = catalog.get(poolCounters.pool.type);
    ReferenceCount count = registered.description.referenceCount();
    String type = count != null ? count.type() : poolCounters.pooledClass.name;
    PoolCreationSite creationSite =
        poolCounters.pool.origin instanceof PoolCreationSite made ? made : null;
    if (creationSite == null) {
      creationSite = withoutLine(registered, Text.simpleName(registered.description.poolClass()));
    } else if (poolCounters.pool.isGroup) {
      creationSite = siteOfGroup(creationSite, type);
    }
    if (all.size() >= LIMIT && !creationSite.poolsByType.containsKey(type)) {
      notes.add(
          "The limit of "
              + Text.count(LIMIT, "pool")
              + " was reached; later ones are counted together.");
      creationSite = withoutLine(registered, "Other");
      type = Object.class.getName();
    }
    ReportedPool pool = creationSite.poolsByType.get(type);
    boolean isAnother = pool != null && poolCounters.reportedAs == 0;
    if (pool == null) {
      long size = example == null ? 0 : sizeOf.applyAsLong(example);
      boolean neverReturned =
          example != null && isAny(example.getClass(), registered.library.neverReturned());
      CreationSize creationSize =
          new CreationSize(example, factoryClasses(poolCounters, creationSite), sizeOf);
      pool =
          new ReportedPool(
              all.size() + 1,
              creationSite,
              type,
              nounFor(type, example),
              size,
              creationSize,
              neverReturned,
              poolCounters.pool.get(),
              classFiles);
      creationSite.poolsByType.put(type, pool);
      all.add(pool);
    }
    if (isAnother || poolCounters.pool.isGroup) {
      pool.earlySamples.close();
    }
    poolCounters.reportedAs = pool.id;
    return pool;
  }

  /** An object of an anonymous class is called by its superclass, which says what it is. */
  private static String nounFor(String type, @Nullable Object example) {
    Class<?> superclass =
        example != null && Text.isAnonymous(type) ? example.getClass().getSuperclass() : null;
    return Text.simpleName(
        superclass == null || superclass == Object.class ? type : superclass.getName());
  }

  private PoolCreationSite withoutLine(PoolCatalog.RegisteredPool registered, String label) {
    return withoutLine.computeIfAbsent(
        registered.type.id + label,
        unused -> new PoolCreationSite(registered, label, null, null, false));
  }

  /** A group is reported with the pools of its class and type, if only one line has made those. */
  private PoolCreationSite siteOfGroup(PoolCreationSite ofClass, String type) {
    PoolCreationSite only = null;
    for (ReportedPool pool : all) {
      PoolCreationSite site = pool.creationSite;
      if (site.registered == ofClass.registered
          && site.label.equals(ofClass.label)
          && site.poolsByType.get(type) == pool) {
        if (only != null) {
          return ofClass;
        }
        only = site;
      }
    }
    return only == null ? ofClass : only;
  }

  /** The pool's own class, and the one that made the pool and may have given it a factory. */
  private static List<String> factoryClasses(PoolCounters poolCounters, PoolCreationSite made) {
    List<String> classes = new ArrayList<>();
    Object pool = poolCounters.pool.get();
    if (pool != null) {
      classes.add(pool.getClass().getName());
    }
    if (made.site != null) {
      classes.add(made.site.className());
    }
    return classes;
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
