package dev.lifeguard.agent;

import dev.lifeguard.agent.performance.frames.FrameMethod;
import dev.lifeguard.agent.yaml.NearestWord;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Parses the string after {@code -javaagent:lifeguard-agent.jar=}. */
record Options(
    Path file,
    String level,
    boolean quarantine,
    String events,
    @Nullable Path pools,
    @Nullable Path baseline,
    List<String> packages,
    @Nullable FrameMethod frame,
    long maxSize) {

  private static final List<String> KEYS =
      List.of(
          "file",
          "level",
          "quarantine",
          "events",
          "pools",
          "baseline",
          "packages",
          "frame",
          "maxsize");

  /** A chunk needs about a tenth of this for JFR's own metadata. */
  private static final long MIN_SIZE = 1 << 20;

  private static final long DEFAULT_SIZE = 64 << 20;

  /** An option that the user must correct. */
  static final class InvalidOptionException extends Exception {
    private static final long serialVersionUID = 1;

    InvalidOptionException(@Nullable String message) {
      super(message);
    }
  }

  static Options parse(@Nullable String text, long pid) throws InvalidOptionException {
    Map<String, String> given = split(text == null ? "" : text);
    String level = choice(given, "level", List.of("standard", "strict"));
    boolean quarantine = choice(given, "quarantine", List.of("false", "true")).equals("true");
    if (quarantine && !level.equals("strict")) {
      throw new InvalidOptionException("quarantine=true needs level=strict.");
    }
    String file = given.getOrDefault("file", "lifeguard-%p.jfr");
    String pools = given.get("pools");
    String baseline = given.get("baseline");
    return new Options(
        recording(file.replace("%%", "\0").replace("%p", Long.toString(pid)).replace('\0', '%')),
        level,
        quarantine,
        choice(given, "events", List.of("sampled", "all")),
        pools == null ? null : path("pools", pools),
        baseline == null ? null : path("baseline", baseline),
        packages(given.get("packages")),
        frame(given.get("frame")),
        size(given.get("maxsize")));
  }

  static boolean namesFile(String text) throws InvalidOptionException {
    return split(text).containsKey("file");
  }

  boolean strict() {
    return level.equals("strict");
  }

  boolean everyOperation() {
    return events.equals("all");
  }

  private static Map<String, String> split(String text) throws InvalidOptionException {
    Map<String, String> given = new HashMap<>();
    for (String part : joinPaths(unquote(text).replace(",,", "\0").split(",", -1))) {
      if (part.isBlank()) {
        continue;
      }
      int equals = part.indexOf('=');
      String key = normalizeKey(equals < 0 ? part : part.substring(0, equals));
      String value = equals < 0 ? "" : unquote(part.substring(equals + 1)).replace('\0', ',');
      if (!KEYS.contains(key)) {
        throw new InvalidOptionException(
            "unknown option '"
                + key
                + "'. Did you mean '"
                + NearestWord.to(key, KEYS)
                + "'? The options are "
                + String.join(", ", KEYS)
                + '.');
      } else if (value.isEmpty()) {
        throw new InvalidOptionException(
            "option '" + key + "' needs a value, as in " + key + "=VALUE.");
      } else if (holdsAnOption(value)) {
        throw new InvalidOptionException(
            "options are separated by one comma, which '" + value + "' lacks.");
      } else if (given.put(key, value) != null) {
        throw new InvalidOptionException("option '" + key + "' is given twice.");
      }
    }
    return given;
  }

  /**
   * A build script puts a folder's name into a path as it is, commas included. So parts that go on
   * to a slash, before any {@code =}, continue the path in front of them.
   */
  private static List<String> joinPaths(String[] parts) {
    List<String> joined = new ArrayList<>();
    int path = -1;
    for (String part : parts) {
      String beforeEquals = part.split("=", -1)[0];
      joined.add(part);
      if (path >= 0 && (beforeEquals.contains("/") || beforeEquals.contains("\\"))) {
        List<String> pieces = joined.subList(path, joined.size());
        String whole = String.join("\0", pieces);
        pieces.clear();
        joined.add(whole);
      } else if (part.contains("=")) {
        path =
            List.of("file", "pools", "baseline").contains(normalizeKey(beforeEquals))
                ? joined.size() - 1
                : -1;
      }
    }
    return joined;
  }

  /** {@code maxSize}, {@code max-size} and {@code --max_size} are all {@code maxsize}. */
  private static String normalizeKey(String key) {
    return key.strip().toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
  }

  /** Build files and IDEs pass on the quotes that a shell would have taken off. */
  private static String unquote(String text) {
    String bare = text.strip();
    boolean quoted =
        (bare.startsWith("\"") || bare.startsWith("'"))
            && bare.indexOf(bare.charAt(0), 1) == bare.length() - 1;
    return quoted ? bare.substring(1, bare.length() - 1) : bare;
  }

  /** Otherwise {@code file=a.jfr;level=strict} would pass for the name of a file. */
  private static boolean holdsAnOption(String value) {
    String lower = value.toLowerCase(Locale.ROOT);
    for (String key : KEYS) {
      int at = lower.indexOf(key + '=');
      if (at > 0 && ",;:& ".indexOf(lower.charAt(at - 1)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** The first of the choices is the default. */
  private static String choice(Map<String, String> given, String key, List<String> choices)
      throws InvalidOptionException {
    String value = given.getOrDefault(key, choices.get(0));
    if (!choices.contains(value.toLowerCase(Locale.ROOT))) {
      throw new InvalidOptionException(
          key + " must be " + String.join(" or ", choices) + ", not '" + value + "'.");
    }
    return value.toLowerCase(Locale.ROOT);
  }

  /** A mistake such as {@code file=game.jar} must not cost the user that file. */
  private static Path recording(String name) throws InvalidOptionException {
    Path path = path("file", name);
    if (name.toLowerCase(Locale.ROOT).endsWith(".jfr") || !path.toFile().isFile()) {
      return path;
    }
    try (InputStream in = new FileInputStream(path.toFile())) {
      if ("FLR\0".startsWith(new String(in.readNBytes(4), StandardCharsets.ISO_8859_1))) {
        return path;
      }
    } catch (IOException unreadable) {
      // Then it may be anything.
    }
    throw new InvalidOptionException(
        "file=" + name + " would replace a file that is not a recording.");
  }

  private static Path path(String key, String value) throws InvalidOptionException {
    try {
      // No shell expands a tilde in the middle of an argument.
      return value.startsWith("~/")
          ? Path.of(System.getProperty("user.home"), value.substring(2))
          : Path.of(value);
    } catch (InvalidPathException e) {
      throw new InvalidOptionException(key + " is not a valid path: " + e.getMessage());
    }
  }

  /** Takes {@code com.example}, {@code com.example.*} and {@code com/example} alike. */
  private static List<String> packages(@Nullable String text) throws InvalidOptionException {
    List<String> names = new ArrayList<>();
    for (String written : text == null ? new String[0] : text.split("[:;,+\\s]+", -1)) {
      String name = written.replace('/', '.').replaceFirst("\\.\\**$", "");
      if (name.matches("[\\p{javaJavaIdentifierPart}-]+(\\.[\\p{javaJavaIdentifierPart}-]+)*")) {
        names.add(name);
      } else if (!written.isEmpty()) {
        throw new InvalidOptionException(
            "packages must be names of packages, as in packages=com.example:org.mod, not '"
                + written
                + "'.");
      }
    }
    return names;
  }

  private static @Nullable FrameMethod frame(@Nullable String text) throws InvalidOptionException {
    FrameMethod method = text == null ? null : FrameMethod.parse(text);
    if (text != null && method == null) {
      throw new InvalidOptionException(
          "frame must be a class and a method, such as com.example.Game#tick, not '" + text + "'.");
    }
    return method;
  }

  private static long size(@Nullable String text) throws InvalidOptionException {
    if (text == null) {
      return DEFAULT_SIZE;
    }
    Matcher size =
        Pattern.compile("(\\d+(?:\\.\\d+)?) *(?:([kmg])i?)?b?")
            .matcher(text.toLowerCase(Locale.ROOT));
    if (size.matches()) {
      int unit = size.group(2) == null ? 0 : "kmg".indexOf(size.group(2)) + 1;
      double bytes = Double.parseDouble(size.group(1)) * (1L << (10 * unit));
      if (bytes >= MIN_SIZE) {
        return (long) bytes;
      }
    }
    throw new InvalidOptionException(
        "maxsize must be a size of at least 1m, such as 64m or 2g, not '" + text + "'.");
  }
}
