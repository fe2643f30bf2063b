package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the line that makes a pool, by walking the stack from the pool's constructor. */
final class PoolCreationSiteFinder {
  /** A constructor that fills its pool is this many frames away at most. */
  private static final int MAX_FRAMES_TO_CONSTRUCTOR = 12;

  private final SiteRegistry sites;
  private final StackReader stack;
  private final Map<String, PoolCreationSite> creationSites = new ConcurrentHashMap<>();

  /** A game's anonymous class is made on one line only, so one walk serves all its pools. */
  private final Map<String, PoolCreationSite> ofAnonymous = new ConcurrentHashMap<>();

  PoolCreationSiteFinder(SiteRegistry sites, StackReader stack) {
    this.sites = sites;
    this.stack = stack;
  }

  /** With {@code walk} false, or if the pool was made earlier, the place stays unknown. */
  PoolCreationSite of(PoolCatalog.RegisteredPool registered, Object pool, boolean walk) {
    PoolCreationSite only = ofAnonymous.get(pool.getClass().getName());
    if (only != null && only.registered == registered) {
      return only;
    }
    Maker maker = new Maker(registered, pool);
    if (walk && !(pool instanceof Class)) {
      StackReader.walk(maker::read);
    }
    String label = label(pool);
    int site = stack.siteOf(maker.frame);
    String key =
        registered.description.poolClass() + ' ' + label + ' ' + site + ' ' + maker.library;
    PoolCreationSite creationSite =
        creationSites.computeIfAbsent(
            key,
            unused ->
                new PoolCreationSite(
                    registered, label, sites.get(site), maker.library, maker.shared));
    if (site != SiteRegistry.UNKNOWN
        && maker.library == null
        && Text.isAnonymous(pool.getClass().getName())) {
      ofAnonymous.put(pool.getClass().getName(), creationSite);
    }
    return creationSite;
  }

  private static String label(Object pool) {
    Class<?> type = pool instanceof Class<?> staticPool ? staticPool : pool.getClass();
    while (Text.isAnonymous(type.getName()) && !StackReader.isJdk(type.getSuperclass())) {
      type = type.getSuperclass();
    }
    return Text.plain(Text.simpleName(type.getName().replace("$Companion", "")));
  }

  private final class Maker {
    private final PoolCatalog.RegisteredPool registered;
    private final Object pool;
    @Nullable StackFrame frame;
    @Nullable String library;
    boolean shared;

    Maker(PoolCatalog.RegisteredPool registered, Object pool) {
      this.registered = registered;
      this.pool = pool;
    }

    boolean read(Iterator<StackFrame> frames) {
      boolean constructing = false;
      for (int depth = 0;
          frames.hasNext() && (constructing || depth < MAX_FRAMES_TO_CONSTRUCTOR);
          depth++) {
        StackFrame next = frames.next();
        Class<?> type = next.getDeclaringClass();
        if (type.isInstance(pool) && next.getMethodName().equals("<init>")) {
          constructing = true;
        } else if (constructing && !StackReader.isJdk(type) && isMaker(next)) {
          return true;
        }
      }
      return false;
    }

    /** Notes a frame below the constructor, and says whether the search ends with it. */
    private boolean isMaker(StackFrame next) {
      boolean game = stack.isGame(next);
      boolean initialiser = !game && next.getMethodName().equals("<clinit>");
      if (!game) {
        library = library == null ? next.getClassName() : library;
        shared |= initialiser || registered.library.sharedMakers().contains(next.getClassName());
      }
      frame = game || initialiser || frame == null ? next : frame;
      return game || initialiser;
    }
  }
}
