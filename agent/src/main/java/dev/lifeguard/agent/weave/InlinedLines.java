package dev.lifeguard.agent.weave;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Kotlin numbers the code of an inline function past the end of the file that calls it. The class's
 * source map (JSR 45) says which line made the call.
 */
final class InlinedLines {
  private InlinedLines() {}

  /** The line of the class's own file for which {@code line} stands. */
  static int inOwnFile(int line, @Nullable String sourceMap) {
    int callers = sourceMap == null ? -1 : sourceMap.indexOf("*S KotlinDebug");
    if (sourceMap == null || callers < 0) {
      return line;
    }
    for (var range = Syntax.RANGE.matcher(sourceMap.substring(callers)); range.find(); ) {
      long offset = line - number(range, 3);
      if (offset >= 0 && offset < number(range, 2) * number(range, 4)) {
        return (int) number(range, 1);
      }
    }
    return line;
  }

  private static long number(MatchResult range, int group) {
    return range.group(group) == null ? 1 : Long.parseLong(range.group(group));
  }

  /** Only a Kotlin game pays for loading the pattern. */
  private static final class Syntax {
    /** {@code caller#file,repeats:first,count}, where only the caller and the first are needed. */
    static final Pattern RANGE =
        Pattern.compile("(?m)^(\\d{1,9})(?:#\\d+)?(?:,(\\d{1,9}))?:(\\d{1,9})(?:,(\\d{1,9}))?$");
  }
}
