package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Allocation;
import dev.lifeguard.reports.model.Allocation.Category;
import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.reading.AllocationSample.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the game's line behind an allocation sample, and what sort of thing it allocates. */
final class SampleClassifier {
  private static final int CALLERS = 6;

  private static final List<String> AGENT_PACKAGES =
      List.of(
          "dev.lifeguard.agent.", "dev.lifeguard.shaded.", "java.lifeguard.", "sun.instrument.");

  private static final String LINKS_CALL_SITE = "java.lang.invoke.MethodHandleNatives.link";

  private static final Pattern ACQUIRE =
      Pattern.compile("obtain|borrowObject|create(Component|Entity|Body|Fixture)");
  private static final Pattern STRING =
      Pattern.compile(
          "java\\.lang\\.(Abstract)?String\\w*|java\\.util\\.(Formatter|StringJoiner)"
              + "|java\\.text\\.\\w*Format|kotlin\\.text\\..*|.*\\.StringBuilder");

  /** Their garbage is not that of building a string, so a builder would not help. */
  private static final Pattern PARSES_STRING =
      Pattern.compile("java\\.lang\\.String\\.(split|matches|replaceAll|replaceFirst)");

  private static final Pattern BOX =
      Pattern.compile("java\\.lang\\.(Boolean|Byte|Character|Short|Integer|Long|Float|Double)");
  private static final Pattern ITERATOR =
      Pattern.compile(".*(Iterator|Itr|Spliterator|Enumeration)[\\d$]*|java\\.util\\.stream\\..*");
  private static final Pattern COLLECTION =
      Pattern.compile(
          ".*(Array|List|Map|Set|Queue|Deque|Seq|Bag|Collections|Vector)(\\$.*|\\d+|N)?");

  private static final Pattern MUTABLE_IN_JDK =
      Pattern.compile("java\\.awt\\.(geom\\..*|Point|Rectangle|Dimension|Polygon|Insets)");

  /** Whose allocation a sample is. */
  sealed interface Origin {}

  /** The agent's, which it has measured itself and left out of the game's bytes. */
  record AgentCode() implements Origin {}

  /** It has no line of the game's in its stack, or comes from loading a class. */
  record Unattributed() implements Origin {}

  record GameLine(Site site, Allocation allocation) implements Origin {}

  private final GameSources sources;

  SampleClassifier(GameSources sources) {
    this.sources = sources;
  }

  /** The agent applies the same rule when it counts the game's bytes. */
  static boolean isOwnThread(String name) {
    return name.startsWith("Lifeguard")
        || name.startsWith("JFR ")
        || name.equals("Attach Listener");
  }

  Origin classify(AllocationSample sample) {
    List<Frame> stack = new ArrayList<>();
    for (Frame frame : sample.stack()) {
      if (isAgents(frame.className())) {
        return new AgentCode();
      } else if (!isGenerated(frame.className())) {
        stack.add(frame);
      }
    }
    int line = lineIndex(stack);
    return line < 0 || loadsClass(sample.stack())
        ? new Unattributed()
        : gameLine(sample.type(), stack, line);
  }

  /** The JVM does this once for a class or a lambda. Only a lookup by name can be repeated. */
  private static boolean loadsClass(List<Frame> stack) {
    boolean loads = false;
    for (Frame frame : stack) {
      String method = frame.className() + '.' + frame.method();
      if (frame.method().equals("<clinit>") || method.startsWith(LINKS_CALL_SITE)) {
        return true;
      }
      loads |= method.equals("java.lang.ClassLoader.loadClass");
      loads &= !method.equals("java.lang.Class.forName");
    }
    return loads;
  }

  /**
   * What a constructor allocates belongs to the line with the {@code new}. The same goes for a
   * method that has no line since the compiler wrote it, such as Kotlin's {@code copy}.
   */
  private int lineIndex(List<Frame> stack) {
    int withoutLine = -1;
    int constructor = -1;
    for (int i = 0; i < stack.size(); i++) {
      Frame frame = stack.get(i);
      if (!sources.isGame(frame.className()) || isEnumValues(stack, i)) {
        continue;
      }
      if (isConstructor(frame)) {
        constructor = i;
      } else if (frame.line() > 0) {
        return i;
      } else if (withoutLine < 0) {
        withoutLine = i;
      }
    }
    return withoutLine >= 0 ? withoutLine : constructor;
  }

  /** The compiler writes this method, which copies an array for each caller. */
  private static boolean isEnumValues(List<Frame> stack, int index) {
    return stack.get(index).method().equals("values")
        && (index == 0 || (index == 1 && stack.get(0).method().equals("clone")));
  }

  private GameLine gameLine(String allocated, List<Frame> stack, int line) {
    List<String> callers = new ArrayList<>();
    for (Frame frame : stack.subList(line, Math.min(stack.size(), line + CALLERS))) {
      callers.add(frame.className());
    }
    Frame callee = line == 0 ? null : stack.get(line - 1);
    String type = allocated;
    String via = null;
    Category category;
    String exception = exceptionIn(allocated, stack.subList(0, line));
    if (exception != null) {
      type = exception;
      category = Category.EXCEPTION;
    } else if (callee == null || isConstructor(callee)) {
      type = callee == null ? allocated : callee.className();
      category = stack.get(line).method().equals("iterator") ? Category.ITERATOR : categoryOf(type);
    } else if (ACQUIRE.matcher(callee.method()).matches()) {
      via = nameOf(callee);
      category = Category.POOL_MISS;
      type = outermostCreated(allocated, stack.subList(0, line));
    } else {
      via = callee.className().endsWith(".StringConcatHelper") ? "concatenation" : nameOf(callee);
      category = categoryOfCall(allocated, stack.subList(0, line));
      type = category == Category.OTHER ? outermostCreated(type, stack.subList(0, line)) : type;
    }
    if (category == Category.OBJECT || category == Category.OTHER) {
      category = isInPoolCoreFactory(stack, line) ? Category.POOL_MISS : category;
    }
    // Nobody thinks of a string as the byte array inside it.
    type = category == Category.STRING && via != null ? String.class.getName() : type;
    return new GameLine(
        sources.siteOf(stack.get(line)), new Allocation(category, type, via, List.copyOf(callers)));
  }

  /** Kotlin calls a method through another, which fills in its default arguments. */
  private static String nameOf(Frame frame) {
    return Formats.simpleName(frame.className()) + '.' + frame.method().replace("$default", "");
  }

  /** Whether pool-core has called the line, or the line has called it, to create an object. */
  private static boolean isInPoolCoreFactory(List<Frame> stack, int line) {
    for (Frame frame : stack.subList(0, Math.min(stack.size(), line + CALLERS))) {
      if (frame.className().startsWith("dev.lifeguard.pool.") && frame.method().equals("create")) {
        return true;
      }
    }
    return false;
  }

  /** The object that the allocated one is a part of, if a constructor is making it. */
  private static String outermostCreated(String allocated, List<Frame> inside) {
    String type = allocated;
    for (Frame frame : inside) {
      type = isConstructor(frame) ? frame.className() : type;
    }
    return type;
  }

  /** The class of the exception that is being created, or null. */
  private static @Nullable String exceptionIn(String allocated, List<Frame> inside) {
    String exception = allocated.endsWith("Exception") ? allocated : null;
    for (Frame frame : inside) {
      if (isConstructor(frame) && frame.className().endsWith("Exception")) {
        exception = frame.className();
      } else if (frame.className().equals("jdk.internal.util.Preconditions")) {
        // It formats the message before it creates the exception.
        exception = IndexOutOfBoundsException.class.getName();
      }
    }
    return exception;
  }

  /**
   * {@code inside} is the library's part of the stack, and ends with the method that was called.
   */
  private Category categoryOfCall(String allocated, List<Frame> inside) {
    Frame callee = inside.get(inside.size() - 1);
    Category own = categoryOf(allocated);
    if (PARSES_STRING.matcher(callee.className() + '.' + callee.method()).matches()) {
      return Category.OTHER;
    } else if (STRING.matcher(callee.className()).matches() || callee.method().equals("toString")) {
      return Category.STRING;
    } else if (own == Category.BOX || own == Category.ITERATOR) {
      return inside.size() <= 2 || isCollection(callee.className()) ? own : Category.OTHER;
    } else if (categoryOf(callee.className()) == Category.ITERATOR
        || callee.method().equals("iterator")) {
      return Category.ITERATOR;
    } else if (isCollection(callee.className())) {
      return Category.COLLECTION;
    } else if (BOX.matcher(callee.className()).matches() && own == Category.STRING) {
      return Category.STRING;
    } else if (own == Category.ARRAY && isArrayCopy(callee)) {
      return Category.ARRAY;
    }
    // A copy, as from Vector2.cpy, is an object that the game could have reused.
    return own == Category.OBJECT && allocated.equals(callee.className()) ? own : Category.OTHER;
  }

  private Category categoryOf(String type) {
    if (type.endsWith("[]") || type.matches("java\\.nio\\.\\w*Buffer")) {
      return Category.ARRAY;
    } else if (type.contains("$$Lambda") || type.matches(".*\\$\\d+")) {
      return ITERATOR.matcher(type).matches() ? Category.ITERATOR : Category.LAMBDA;
    } else if (STRING.matcher(type).matches()) {
      return Category.STRING;
    } else if (BOX.matcher(type).matches()) {
      return Category.BOX;
    } else if (ITERATOR.matcher(type).matches()) {
      return Category.ITERATOR;
    } else if (isCollection(type)) {
      return Category.COLLECTION;
    }
    boolean unfitForPool =
        (type.startsWith("java.") && !MUTABLE_IN_JDK.matcher(type).matches())
            || type.startsWith("kotlin.");
    return unfitForPool ? Category.OTHER : Category.OBJECT;
  }

  /** A game's own TileMap is no collection, and neither is a library's Vector2. */
  private boolean isCollection(String type) {
    return !sources.isGame(type)
        && !type.matches(".*(Vector\\d|BlockingQueue)")
        && COLLECTION.matcher(type).matches();
  }

  private static boolean isArrayCopy(Frame callee) {
    return callee.className().equals("java.util.Arrays")
        || callee.className().startsWith("java.nio.")
        || callee.method().equals("clone");
  }

  private static boolean isConstructor(@Nullable Frame frame) {
    return frame != null && frame.method().equals("<init>");
  }

  private static boolean isAgents(String className) {
    for (String prefix : AGENT_PACKAGES) {
      if (className.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  /** The JVM's glue for lambdas and string concatenation. */
  private static boolean isGenerated(String className) {
    return className.contains("$$Lambda") || className.startsWith("java.lang.invoke.");
  }
}
