package dev.lifeguard.agent.catalog;

import java.lang.StackWalker.StackFrame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/**
 * Finds the real line of Kotlin code. The compiler numbers what it inlines from the file's end on,
 * and explains those numbers in the class's {@code SourceDebugExtension}, as JSR 45 describes.
 */
public final class SourceMap {
  /** A line of a source file; 0 if it is not known. */
  public record Place(@Nullable String file, int line) {}

  /** The lines from {@code first} to before {@code end} stand for {@code source} and on. */
  private record Range(int first, int end, Place source) {}

  private static final SourceMap NONE = new SourceMap();

  /** For a class whose file cannot be read: any of its lines may be a made-up one. */
  private static final SourceMap UNREADABLE = new SourceMap();

  /** Where the inlined code was called, which is in the method that the site names. */
  private final List<Range> calls = new ArrayList<>();

  /** Where the code was written. */
  private final List<Range> origins = new ArrayList<>();

  private SourceMap() {}

  /** The line of the class's own {@code file} for which {@code line} stands, or 0. */
  public int lineIn(@Nullable String file, int line) {
    Place place = find(file, line);
    return Objects.equals(place.file(), file) ? place.line() : 0;
  }

  static Place placeOf(StackFrame frame) {
    String file = frame.getFileName();
    Place kept = file == null ? ReplacedMethodLines.placeOf(frame) : null;
    if (kept != null) {
      return kept;
    }
    boolean kotlin = file != null && (file.endsWith(".kt") || file.endsWith(".kts"));
    SourceMap map = kotlin ? Kotlin.MAPS.get(frame.getDeclaringClass()) : NONE;
    return map.find(file, frame.getLineNumber());
  }

  public Place find(@Nullable String file, int line) {
    for (Range call : calls) {
      if (line >= call.first() && line < call.end()) {
        return call.source();
      }
    }
    for (Range origin : origins) {
      Place source = origin.source();
      // The compiler's own code, and its markers, come from a file that does not exist.
      if (line >= origin.first() && line < origin.end() && !"fake.kt".equals(source.file())) {
        return new Place(source.file(), source.line() + line - origin.first());
      }
    }
    return new Place(file, this == NONE ? line : 0);
  }

  /** Such as {@code 210-215=31,216-216=40}: each range of made-up lines, and its real line. */
  public String inlinedLines() {
    StringJoiner ranges = new StringJoiner(",");
    for (Range call : calls) {
      ranges.add(call.first() + "-" + (call.end() - 1) + "=" + call.source().line());
    }
    return ranges.toString();
  }

  /** The map in a class file's attribute, if it has one. */
  public static SourceMap parse(@Nullable String text) {
    if (text == null || !text.contains("*S Kotlin")) {
      return NONE;
    }
    SourceMap map = new SourceMap();
    List<Range> ranges = map.origins;
    Map<String, String> files = new HashMap<>();
    for (String row : text.split("\n", -1)) {
      Matcher file = Kotlin.FILE.matcher(row);
      Matcher lines = Kotlin.LINES.matcher(row);
      if (row.equals("*S KotlinDebug")) {
        ranges = map.calls;
      } else if (file.matches()) {
        files.put(file.group(1), file.group(2));
      } else if (lines.matches()) {
        int first = number(lines.group(4));
        int count = number(lines.group(3)) * number(lines.group(5));
        Place source = new Place(files.get(lines.group(2)), number(lines.group(1)));
        ranges.add(new Range(first, first + count, source));
      }
    }
    return map;
  }

  private static int number(@Nullable String digits) {
    return digits == null ? 1 : Integer.parseInt(digits);
  }

  /** Set up only once Kotlin is met. */
  private static final class Kotlin extends ClassValue<SourceMap> {
    static final Kotlin MAPS = new Kotlin();
    static final Pattern FILE = Pattern.compile("\\+ (\\d+) (.+)");

    /** Source line, file, how many; the line in the class, and how many of those for each. */
    static final Pattern LINES =
        Pattern.compile("(\\d{1,9})#(\\d+)(?:,(\\d{1,9}))?:(\\d{1,9})(?:,(\\d{1,9}))?");

    @Override
    protected SourceMap computeValue(Class<?> type) {
      try {
        byte[] bytes = ClassFileSource.read(type);
        if (bytes == null) {
          return UNREADABLE;
        }
        ClassNode outline = new ClassNode();
        new ClassReader(bytes).accept(outline, ClassReader.SKIP_CODE);
        return parse(outline.sourceDebug);
      } catch (RuntimeException unreadable) {
        return UNREADABLE;
      }
    }
  }
}
