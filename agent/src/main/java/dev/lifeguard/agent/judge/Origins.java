package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.sites.Sites;
import dev.lifeguard.agent.sites.Stack;
import dev.lifeguard.agent.sites.Text;
import dev.lifeguard.agent.weave.Catalog;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads from the stack who is making a pool. */
final class Origins {
  /** A constructor that fills its pool is this many frames away at most. */
  private static final int MAX_FRAMES_TO_CONSTRUCTOR = 12;

  private final Sites sites;
  private final Stack stack;
  private final Map<String, Origin> origins = new ConcurrentHashMap<>();

  /** A game's anonymous class is made on one line only, so one walk serves all its pools. */
  private final Map<String, Origin> ofAnonymous = new ConcurrentHashMap<>();

  Origins(Sites sites, Stack stack) {
    this.sites = sites;
    this.stack = stack;
  }

  /** With {@code walk} false, or if the pool was made earlier, the place stays unknown. */
  Origin of(Catalog.Known known, Object pool, boolean walk) {
    Origin only = ofAnonymous.get(pool.getClass().getName());
    if (only != null && only.known == known) {
      return only;
    }
    Maker maker = new Maker(known, pool);
    if (walk && !(pool instanceof Class)) {
      Stack.walk(maker::read);
    }
    String label = label(pool);
    int site = stack.siteOf(maker.frame);
    String key = known.description.poolClass() + ' ' + label + ' ' + site + ' ' + maker.library;
    Origin origin =
        origins.computeIfAbsent(
            key, unused -> new Origin(known, label, sites.get(site), maker.library, maker.shared));
    if (site != Sites.UNKNOWN
        && maker.library == null
        && Text.isAnonymous(pool.getClass().getName())) {
      ofAnonymous.put(pool.getClass().getName(), origin);
    }
    return origin;
  }

  private static String label(Object pool) {
    Class<?> type = pool instanceof Class<?> staticPool ? staticPool : pool.getClass();
    while (Text.isAnonymous(type.getName()) && !Stack.isJdk(type.getSuperclass())) {
      type = type.getSuperclass();
    }
    return Text.plain(Text.simpleName(type.getName().replace("$Companion", "")));
  }

  private final class Maker {
    private final Catalog.Known known;
    private final Object pool;
    @Nullable StackFrame frame;
    @Nullable String library;
    boolean shared;

    Maker(Catalog.Known known, Object pool) {
      this.known = known;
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
        } else if (constructing && !Stack.isJdk(type) && isMaker(next)) {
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
        shared |= initialiser || known.library.sharedMakers().contains(next.getClassName());
      }
      frame = game || initialiser || frame == null ? next : frame;
      return game || initialiser;
    }
  }
}
