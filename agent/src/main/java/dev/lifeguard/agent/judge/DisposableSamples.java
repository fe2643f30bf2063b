package dev.lifeguard.agent.judge;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.ledger.base.UnsafeFields;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The native size of the disposables that each site creates, and where they are disposed, from a
 * sample of them.
 */
public final class DisposableSamples {
  private final List<String> path;
  private final Map<Integer, LongSummaryStatistics> bySite = new HashMap<>();
  private final Map<Integer, Integer> disposalSites = new ConcurrentHashMap<>();
  private final Set<Integer> withTemporaries = ConcurrentHashMap.newKeySet();

  /** {@code bytesField} is a path such as {@code pixels.buffer}, or null if sizes are unknown. */
  DisposableSamples(@Nullable String bytesField) {
    path = bytesField == null ? List.of() : List.of(bytesField.split("\\.", -1));
  }

  void created(int site, Object disposable) {
    if (!path.isEmpty()) {
      add(site, sizeOf(disposable));
    }
  }

  void disposed(int createdAt, int site, boolean byLibrary) {
    if (site == createdAt && byLibrary) {
      withTemporaries.add(site);
    } else {
      disposalSites.putIfAbsent(createdAt, site);
    }
  }

  /**
   * Whether a library creates and disposes these within the site's call, as it does a texture's
   * pixmaps.
   */
  public boolean areTemporaries(int site) {
    return withTemporaries.contains(site) && !disposalSites.containsKey(site);
  }

  /** A later site that has disposed an object from this one, or 0. */
  public int disposalSiteOf(int site) {
    return disposalSites.getOrDefault(site, 0);
  }

  /** The bytes of that many average objects from the site, or 0 if their size is unknown. */
  public synchronized long bytesOf(int site, long objects) {
    LongSummaryStatistics sizes = bySite.get(site);
    return sizes == null ? 0 : Math.round(sizes.getAverage() * objects);
  }

  private synchronized void add(int site, long bytes) {
    bySite.computeIfAbsent(site, unused -> new LongSummaryStatistics()).accept(bytes);
  }

  private long sizeOf(Object disposable) {
    Object value = disposable;
    for (String name : path) {
      Field field = value == null ? null : UnsafeFields.find(value.getClass(), name);
      if (field == null || Modifier.isStatic(field.getModifiers())) {
        return 0;
      }
      long offset = UNSAFE.objectFieldOffset(field);
      if (field.getType() == int.class) {
        return UNSAFE.getInt(value, offset);
      } else if (field.getType() == long.class) {
        return UNSAFE.getLong(value, offset);
      }
      value = field.getType().isPrimitive() ? null : UNSAFE.getReference(value, offset);
    }
    return value instanceof ByteBuffer buffer ? buffer.capacity() : 0;
  }
}
