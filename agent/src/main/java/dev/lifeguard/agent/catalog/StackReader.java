package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.ledger.Ledger;
import dev.lifeguard.agent.text.Text;
import java.lang.StackWalker.StackFrame;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Walks the current thread's stack, which costs microseconds. Our own frames are left out. */
public final class StackReader {
  private static final int MAX_FRAMES = 64;
  private static final ClassLoader PLATFORM_LOADER = ClassLoader.getPlatformClassLoader();
  private static final StackWalker WALKER =
      StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

  private final SiteRegistry sites;

  public StackReader(SiteRegistry sites) {
    this.sites = sites;
  }

  /** Gives {@code reader} the frames, innermost first. It pays only for those that it takes. */
  public static <T extends @Nullable Object> T walk(Function<Iterator<StackFrame>, T> reader) {
    return Privileged.get(
        () -> WALKER.walk(frames -> reader.apply(new OthersFrames(frames.iterator()))));
  }

  /** The stack in the form that findings carry: the game's frames are marked with {@code >}. */
  public String text() {
    return walk(
        frames -> {
          StringBuilder text = new StringBuilder();
          for (int i = 0; i < MAX_FRAMES && frames.hasNext(); i++) {
            StackFrame frame = frames.next();
            SourceMap.Place place = SourceMap.placeOf(frame);
            Site line =
                new Site(
                    frame.getClassName(),
                    frame.getMethodName(),
                    place.file(),
                    place.line(),
                    "",
                    !isGame(frame));
            text.append(i == 0 ? "" : "\n").append(line.library() ? "  " : "> ");
            text.append(Text.plain(line.toString()));
          }
          return text.toString();
        });
  }

  /** The game's innermost frame that is no part of a pool of this type, or null. */
  public @Nullable StackFrame caller(int poolType) {
    return caller(poolType, frame -> {});
  }

  /** As {@link #caller(int)}, and gives {@code skipped} each frame that comes before that one. */
  public @Nullable StackFrame caller(int poolType, Consumer<StackFrame> skipped) {
    return StackReader.<@Nullable StackFrame>walk(
        frames -> {
          while (frames.hasNext()) {
            StackFrame frame = frames.next();
            if (isGame(frame)
                && !sites.isPoolMethod(poolType, frame.getClassName(), frame.getMethodName())) {
              return frame;
            }
            skipped.accept(frame);
          }
          return null;
        });
  }

  /**
   * As {@link #caller}, but a subclass's constructor is passed over for the line with its {@code
   * new}. On a library's own thread it is the innermost frame.
   */
  public @Nullable StackFrame callerOfDisposable(int poolType) {
    return StackReader.<@Nullable StackFrame>walk(
        frames -> {
          StackFrame innermost = frames.hasNext() ? frames.next() : null;
          for (StackFrame callee = innermost; callee != null && frames.hasNext(); ) {
            StackFrame frame = frames.next();
            if (isGame(frame)
                && !callsOwnConstructor(frame, callee)
                && !sites.isPoolMethod(poolType, frame.getClassName(), frame.getMethodName())) {
              return frame;
            }
            callee = frame;
          }
          return innermost;
        });
  }

  private static boolean callsOwnConstructor(StackFrame caller, StackFrame callee) {
    return caller.getMethodName().equals("<init>")
        && callee.getMethodName().equals("<init>")
        && callee.getDeclaringClass().isAssignableFrom(caller.getDeclaringClass());
  }

  /** How many calls of the site's method are in progress. */
  public static int callsOf(Site site) {
    return walk(
        frames -> {
          int calls = 0;
          while (frames.hasNext()) {
            StackFrame frame = frames.next();
            boolean same =
                frame.getClassName().equals(site.className())
                    && frame.getMethodName().equals(site.method());
            calls += same ? 1 : 0;
          }
          return calls;
        });
  }

  public int siteOf(@Nullable StackFrame frame) {
    if (frame == null) {
      return SiteRegistry.UNKNOWN;
    }
    SourceMap.Place place = SourceMap.placeOf(frame);
    return sites.idOf(frame.getClassName(), frame.getMethodName(), place.file(), place.line(), "");
  }

  public boolean isGame(StackFrame frame) {
    return !isJdk(frame.getDeclaringClass()) && !sites.isLibrary(frame.getClassName());
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader loader = Privileged.loaderOf(type);
    return loader == null || loader == PLATFORM_LOADER;
  }

  /** Whether it is one of the agent's own classes. */
  public static boolean isOurs(Class<?> type) {
    return type.getClassLoader() == StackReader.class.getClassLoader()
        || type.getPackageName().startsWith(Ledger.class.getPackageName());
  }

  /**
   * Skips the agent's frames. A stream's filter would put a buffer and more calls into each walk.
   */
  private static final class OthersFrames implements Iterator<StackFrame> {
    private final Iterator<StackFrame> all;
    private @Nullable StackFrame next;

    OthersFrames(Iterator<StackFrame> all) {
      this.all = all;
    }

    @Override
    public boolean hasNext() {
      while (next == null && all.hasNext()) {
        StackFrame frame = all.next();
        next = isOurs(frame.getDeclaringClass()) ? null : frame;
      }
      return next != null;
    }

    @Override
    public StackFrame next() {
      StackFrame frame = hasNext() ? next : null;
      if (frame == null) {
        throw new NoSuchElementException();
      }
      next = null;
      return frame;
    }
  }
}
