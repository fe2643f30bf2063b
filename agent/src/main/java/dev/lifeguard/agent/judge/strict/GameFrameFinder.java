package dev.lifeguard.agent.judge.strict;

import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.SiteRegistry;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.judge.EvidenceCollector;
import dev.lifeguard.agent.judge.RateLimiter;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.ledger.strict.ClassFacts;
import dev.lifeguard.agent.ledger.strict.ObjectLifecycle;
import dev.lifeguard.agent.ledger.strict.ProbeSite;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Finds the game's line behind an access in a library, a getter or a setter, by walking the stack.
 */
public final class GameFrameFinder {
  /** A library's method with such a name only passes on the game's release to the pool. */
  private static final List<String> RELEASES =
      List.of(
          "free",
          "release",
          "recycle",
          "unguardedRecycle",
          "return",
          "invalidate",
          "flush",
          "invoke");

  private static final int MAX_SELF_RELEASE_WALKS = 32;
  private static final int MAX_SELF_RELEASE_FRAMES = 16;

  public final RateLimiter walks = new RateLimiter(5_000, 1_000);

  private final EvidenceCollector evidence;
  private final ClassFacts classes;
  private final @Nullable Boolean[] byLibrary = new Boolean[SiteRegistry.LIMIT + 1];

  /** By site: how many releases were walked in vain, or -1 once an object released itself. */
  private final byte[] selfReleaseWalks = new byte[SiteRegistry.LIMIT + 1];

  private final Set<ProbeSite> walked = ConcurrentHashMap.newKeySet();

  GameFrameFinder(EvidenceCollector evidence, ClassFacts classes) {
    this.classes = classes;
    this.evidence = evidence;
  }

  public @Nullable Site siteOf(ProbeSite probe) {
    ProbeSite.Method method = probe.method;
    return evidence.sites.get(
        evidence.sites.idOf(method.className, method.name, method.file, probe.line, probe.name));
  }

  /** The game's line for the access in progress. */
  @Nullable Site lineOf(ProbeSite probe, ObjectLifecycle lifecycle) {
    // When a library calls the object, all of its own methods on the stack are inside that call.
    ObjectLifecycle called = probe.use == ProbeSite.Use.ENTRY ? lifecycle : null;
    StackFrame frame =
        isIndirect(probe)
            ? StackReader.<@Nullable StackFrame>walk(frames -> firstOfGame(frames, called))
            : null;
    return frame == null ? siteOf(probe) : evidence.sites.get(evidence.stack.siteOf(frame));
  }

  /** Another of the game's lines may have led to it this time. */
  boolean shouldWalkAgain(ProbeSite probe) {
    return isIndirect(probe) && walks.tryAcquire();
  }

  /** The game's line that called the library class that is reading, or null if none did. */
  @Nullable Site directCaller(ProbeSite read) {
    if (!walks.tryAcquire() && !walked.add(read)) {
      return null;
    }
    StackFrame caller =
        StackReader.<@Nullable StackFrame>walk(
            frames -> {
              while (frames.hasNext()) {
                StackFrame frame = frames.next();
                if (evidence.stack.isGame(frame)) {
                  if (!isAccessor(frame)) {
                    return frame;
                  }
                } else if (!StackReader.isJdk(frame.getDeclaringClass())
                    && !frame.getClassName().equals(read.method.className)) {
                  return null;
                }
              }
              return null;
            });
    return evidence.sites.get(evidence.stack.siteOf(caller));
  }

  /**
   * True if a library chose to release it, or called the game from one of the object's own methods
   * and will go on in that method. Either way it is the same for each release at this site.
   */
  boolean releasedByLibrary(int site, Object object) {
    Boolean known = byLibrary[site];
    if (known == null) {
      StackHeadroom.requireForReporting();
      Site line = evidence.sites.get(site);
      known =
          line == null
              || line.library()
              || StackReader.walk(frames -> isReleasedByLibrary(frames, line, object));
      byLibrary[site] = known;
    }
    return known;
  }

  /** Whether one of the object's own methods was running at any of this site's first releases. */
  boolean releasesItself(int site, Object object) {
    int tries = selfReleaseWalks[site];
    if (tries < 0 || tries >= MAX_SELF_RELEASE_WALKS || !StackHeadroom.allowsReporting()) {
      return tries < 0;
    }
    boolean found = StackReader.walk(frames -> hasOwnFrame(frames, object));
    selfReleaseWalks[site] = (byte) (found ? -1 : tries + 1);
    return found;
  }

  private boolean hasOwnFrame(Iterator<StackFrame> frames, Object object) {
    for (int i = 0; i < MAX_SELF_RELEASE_FRAMES && frames.hasNext(); i++) {
      StackFrame frame = frames.next();
      if (frame.getDeclaringClass().isInstance(object) && evidence.stack.isGame(frame)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the pool's acquire was called by another class of its own library's package. */
  boolean poolIsCalledByItsLibrary() {
    return StackReader.walk(
        frames -> {
          StackFrame pool = frames.next();
          StackFrame caller = frames.hasNext() ? frames.next() : pool;
          return !evidence.stack.isGame(pool)
              && caller.getDeclaringClass() != pool.getDeclaringClass()
              && caller
                  .getDeclaringClass()
                  .getPackageName()
                  .equals(pool.getDeclaringClass().getPackageName());
        });
  }

  private boolean isReleasedByLibrary(Iterator<StackFrame> frames, Site site, Object object) {
    boolean belowSite = false;
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      belowSite |=
          frame.getClassName().equals(site.className())
              && frame.getMethodName().equals(site.method());
      boolean library =
          !evidence.stack.isGame(frame) && !StackReader.isJdk(frame.getDeclaringClass());
      if (library
          && (belowSite
              ? frame.getDeclaringClass().isInstance(object)
              : RELEASES.stream().noneMatch(frame.getMethodName()::startsWith))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable StackFrame firstOfGame(
      Iterator<StackFrame> frames, @Nullable ObjectLifecycle called) {
    while (frames.hasNext()) {
      StackFrame frame = frames.next();
      if (evidence.stack.isGame(frame)
          && !isAccessor(frame)
          && (called == null || !called.isOwnClass(frame.getClassName()))) {
        return frame;
      }
    }
    return null;
  }

  private boolean isAccessor(StackFrame frame) {
    return classes.isAccessor(
        frame.getDeclaringClass(), frame.getMethodName(), frame.getLineNumber());
  }

  private static boolean isIndirect(ProbeSite probe) {
    return probe.method.library || probe.method.accessor || probe.use == ProbeSite.Use.ENTRY;
  }
}
