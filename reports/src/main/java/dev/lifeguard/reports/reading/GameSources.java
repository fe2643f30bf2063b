package dev.lifeguard.reports.reading;

import dev.lifeguard.reports.model.Formats;
import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.reading.AllocationSample.Frame;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the game's frames in JFR's stacks from others, and gives them their source files. */
final class GameSources {
  private record SourceFile(@Nullable String file, String inlinedLines) {}

  private static final Pattern INLINED = Pattern.compile("(\\d{1,9})-(\\d{1,9})=(\\d{1,9})");

  private final Map<String, @Nullable String> extensionByPackage = new HashMap<>();
  private final Map<String, SourceFile> fileByClass = new HashMap<>();

  void addPackage(String name, @Nullable String extension) {
    extensionByPackage.put(name, extension);
  }

  void addFile(String className, @Nullable String file, String inlinedLines) {
    fileByClass.put(className, new SourceFile(file, inlinedLines));
  }

  boolean isGame(String className) {
    return extensionByPackage.containsKey(packageOf(className));
  }

  Site siteOf(Frame frame) {
    SourceFile known = fileByClass.get(frame.className());
    int line = Math.max(0, frame.line());
    return known == null
        ? new Site(frame.className(), frame.method(), usualFile(frame.className()), line)
        : new Site(frame.className(), frame.method(), known.file(), sourceLine(known, line));
  }

  private static int sourceLine(SourceFile file, int line) {
    for (Matcher range = INLINED.matcher(file.inlinedLines()); range.find(); ) {
      if (line >= Integer.parseInt(range.group(1)) && line <= Integer.parseInt(range.group(2))) {
        return Integer.parseInt(range.group(3));
      }
    }
    return line;
  }

  /** The agent writes a SourceFile event for each class that breaks this rule. */
  private @Nullable String usualFile(String className) {
    String extension = extensionByPackage.get(packageOf(className));
    String name = Formats.simpleName(className);
    int nested = name.indexOf('$');
    String topLevel = nested > 0 ? name.substring(0, nested) : name;
    if (".kt".equals(extension) && topLevel.endsWith("Kt")) {
      topLevel = topLevel.substring(0, topLevel.length() - 2);
    }
    return extension == null ? null : topLevel + extension;
  }

  private static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }
}
