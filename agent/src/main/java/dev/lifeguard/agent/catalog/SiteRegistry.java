package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.text.Text;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Gives each site an id. An id is woven into code, so it keeps its meaning for as long as the JVM
 * runs.
 */
public final class SiteRegistry {
  /** The ledger keeps a site in 16 bits. */
  public static final int LIMIT = Character.MAX_VALUE;

  public static final int UNKNOWN = 0;

  public final CodeOwnership ownership;
  private final CoverageNotes notes;
  private final Map<String, Integer> ids = new HashMap<>();
  private final Map<String, Integer> ordinals = new HashMap<>();
  private final Set<String> poolMethods = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Site[] byId = new Site[256];

  public SiteRegistry(CodeOwnership ownership, CoverageNotes notes) {
    this.ownership = ownership;
    this.notes = notes;
  }

  public @Nullable Site get(int id) {
    return byId[id];
  }

  /** The highest id so far. */
  public synchronized int count() {
    return ids.size();
  }

  /** The id of a line from which {@code callee} is called, or {@link #UNKNOWN} past the limit. */
  public synchronized int idOf(
      String className, String method, @Nullable String file, int line, String callee) {
    String identity = className + ' ' + method + ' ' + (line > 0 ? line : callee);
    Integer known = ids.get(identity);
    if (known != null) {
      return known;
    }
    if (ids.size() == LIMIT) {
      notes.add(
          "The limit of " + Text.count(LIMIT, "site") + " was reached; later ones are unknown.");
      return UNKNOWN;
    }
    int id = ids.size() + 1;
    ids.put(identity, id);
    @Nullable Site[] sites = id < byId.length ? byId : Arrays.copyOf(byId, 2 * byId.length);
    sites[id] = create(className, method, file, line, callee);
    byId = sites;
    return id;
  }

  /** A site that needs no id, because the ledger never holds it. */
  public synchronized Site create(
      String className, String method, @Nullable String file, int line, String callee) {
    String call = className + '.' + Site.withoutLambdaNumber(method) + '>' + callee;
    int ordinal = ordinals.getOrDefault(call, 0);
    ordinals.put(call, ordinal + 1);
    return new Site(
        Text.plain(className),
        Text.plain(method),
        file == null ? null : Text.plain(file),
        Math.max(0, line),
        call + '#' + ordinal,
        isLibrary(className));
  }

  public boolean isLibrary(String className) {
    return ownership.isLibrary(className);
  }

  /** Marks a method of the game's as part of a pool, so that its caller is the site. */
  public void addPoolMethod(int poolType, String className, String method) {
    poolMethods.add(className + ' ' + method + ' ' + poolType);
  }

  boolean isPoolMethod(int poolType, String className, String method) {
    return poolMethods.contains(className + ' ' + method + ' ' + poolType);
  }
}
