package dev.lifeguard.agent;

import dev.lifeguard.agent.poolsfile.NearestWord;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The text after {@code -javaagent:lifeguard-agent.jar=}. A comma in a value is written twice. */
record Options(
    Path file,
    String level,
    boolean quarantine,
    String events,
    @Nullable Path pools,
    long maxSize) {

  private static final List<String> KEYS =
      List.of("file", "level", "quarantine", "events", "pools", "maxsize");

  /** A chunk needs about a tenth of this for JFR's own metadata. */
  private static final long MIN_SIZE = 1 << 20;

  /** What the user must correct. */
  static final class Mistake extends Exception {
    private static final long serialVersionUID = 1;

    Mistake(@Nullable String message) {
      super(message);
    }
  }

  static Options parse(@Nullable String text, long pid) throws Mistake {
    Map<String, String> given = split(text == null ? "" : text);
    String level = choice(given, "level", List.of("standard", "strict"));
    boolean quarantine = choice(given, "quarantine", List.of("false", "true")).equals("true");
    if (quarantine && !level.equals("strict")) {
      throw new Mistake("quarantine=true needs level=strict.");
    }
    String file = given.getOrDefault("file", "lifeguard-%p.jfr");
    String pools = given.get("pools");
    return new Options(
        path("file", file.replace("%%", "\0").replace("%p", Long.toString(pid)).replace('\0', '%')),
        level,
        quarantine,
        choice(given, "events", List.of("sampled", "all")),
        pools == null ? null : path("pools", pools),
        size(given.getOrDefault("maxsize", "64m")));
  }

  boolean strict() {
    return level.equals("strict");
  }

  boolean everyOperation() {
    return events.equals("all");
  }

  private static Map<String, String> split(String text) throws Mistake {
    Map<String, String> given = new HashMap<>();
    for (String part : text.replace(",,", "\0").split(",", -1)) {
      if (part.isBlank()) {
        continue;
      }
      int equals = part.indexOf('=');
      String key = (equals < 0 ? part : part.substring(0, equals)).strip().toLowerCase(Locale.ROOT);
      String value = equals < 0 ? "" : part.substring(equals + 1).strip().replace('\0', ',');
      if (!KEYS.contains(key)) {
        throw new Mistake(
            "unknown option '"
                + key
                + "'. Did you mean '"
                + NearestWord.to(key, KEYS)
                + "'? The options are "
                + String.join(", ", KEYS)
                + '.');
      } else if (value.isEmpty()) {
        throw new Mistake("option '" + key + "' needs a value, as in " + key + "=VALUE.");
      } else if (given.put(key, value) != null) {
        throw new Mistake("option '" + key + "' is given twice.");
      }
    }
    return given;
  }

  /** The first of the words is the default. */
  private static String choice(Map<String, String> given, String key, List<String> words)
      throws Mistake {
    String value = given.getOrDefault(key, words.get(0));
    if (!words.contains(value.toLowerCase(Locale.ROOT))) {
      throw new Mistake(key + " must be " + String.join(" or ", words) + ", not '" + value + "'.");
    }
    return value.toLowerCase(Locale.ROOT);
  }

  private static Path path(String key, String value) throws Mistake {
    try {
      return Path.of(value);
    } catch (InvalidPathException e) {
      throw new Mistake(key + " is not a valid path: " + e.getMessage());
    }
  }

  private static long size(String text) throws Mistake {
    String lower = text.toLowerCase(Locale.ROOT);
    String number = lower.endsWith("b") ? lower.substring(0, lower.length() - 1) : lower;
    int unit = number.isEmpty() ? 0 : "kmg".indexOf(number.charAt(number.length() - 1)) + 1;
    try {
      long count = Long.parseLong(number.substring(0, number.length() - Math.min(unit, 1)));
      long bytes = Math.multiplyExact(count, 1L << (10 * unit));
      if (bytes >= MIN_SIZE) {
        return bytes;
      }
    } catch (NumberFormatException | ArithmeticException notASize) {
      // Refused below.
    }
    throw new Mistake(
        "maxsize must be a size of at least 1m, such as 64m or 2g, not '" + text + "'.");
  }
}
