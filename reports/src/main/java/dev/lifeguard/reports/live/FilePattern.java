package dev.lifeguard.reports.live;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The name of the recordings that the agent is to write, which also finds them afterwards.
 *
 * @param folder absolute, and taken literally
 * @param name in which {@code %p} is the process id and {@code %%} a percent sign
 */
public record FilePattern(Path folder, String name) {
  private static final Pattern TOKEN = Pattern.compile("%%|%p|.", Pattern.DOTALL);

  /** Resolves a path against the working folder. */
  public static FilePattern of(Path path) {
    Path absolute = path.toAbsolutePath();
    return new FilePattern(absolute.resolveSibling(""), String.valueOf(absolute.getFileName()));
  }

  /** The value of the agent's {@code file} option. */
  public String option() {
    return Path.of(folder.toString().replace("%", "%%"), name).toString();
  }

  /** The files that match now, with the times of their last change. */
  public Map<Path, FileTime> existing() throws IOException {
    Map<Path, FileTime> files = new TreeMap<>();
    if (Files.isDirectory(folder)) {
      Pattern names = names();
      try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
        for (Path entry : entries) {
          if (names.matcher(entry.getFileName().toString()).matches()) {
            files.put(entry, Files.getLastModifiedTime(entry));
          }
        }
      }
    }
    return files;
  }

  /** The files that match and are new or changed since {@link #existing} gave that answer. */
  public List<Path> writtenSince(Map<Path, FileTime> earlier) throws IOException {
    Map<Path, FileTime> files = existing();
    files.entrySet().removeAll(earlier.entrySet());
    return List.copyOf(files.keySet());
  }

  /** The name that a JVM takes if another is using the one that it was given. */
  public static Path alternativeName(Path file, long pid) {
    String name = String.valueOf(file.getFileName());
    int dot = extensionOf(name);
    return file.resolveSibling(name.substring(0, dot) + "-" + pid + name.substring(dot));
  }

  private static int extensionOf(String name) {
    return name.lastIndexOf('.') > 0 ? name.lastIndexOf('.') : name.length();
  }

  /** It also matches each {@link #alternativeName}. */
  private Pattern names() {
    int dot = extensionOf(name);
    return Pattern.compile(
        regexOf(name.substring(0, dot)) + "(-\\d+){0,2}" + regexOf(name.substring(dot)));
  }

  private static String regexOf(String pattern) {
    StringBuilder regex = new StringBuilder();
    for (Matcher token = TOKEN.matcher(pattern); token.find(); ) {
      regex.append(
          switch (token.group()) {
            case "%p" -> "\\d+";
            case "%%" -> "%";
            default -> Pattern.quote(token.group());
          });
    }
    return regex.toString();
  }
}
