package dev.lifeguard.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lifeguard.reports.model.Site;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The game's source files. A recording's text is never made into a path: it only chooses among the
 * source files that were found in the folders, where links are not followed.
 */
final class Sources {
  private static final Pattern SOURCE_FILE = Pattern.compile(".+\\.(java|kts?|scala|groovy)");
  private static final Pattern PACKAGE = Pattern.compile("\\s*package\\s+([^\\s;/{]+)");
  private static final int MAX_MEGABYTES = 16;

  private final boolean given;
  private final Map<String, List<Path>> filesByName = new HashMap<>();
  private final Map<Path, List<String>> linesByFile = new HashMap<>();

  private Sources(boolean given) {
    this.given = given;
  }

  static Sources below(List<Path> folders) throws IOException {
    Sources sources = new Sources(!folders.isEmpty());
    for (Path folder : folders) {
      sources.index(folder.toRealPath());
    }
    return sources;
  }

  boolean given() {
    return given;
  }

  /** A wrong line is worse than none, so any doubt gives a reason instead. */
  Excerpt excerpt(@Nullable Site site) {
    if (!given || site == null || site.file() == null || site.line() <= 0) {
      return Excerpt.NONE;
    }
    String name = site.file();
    String wanted = site.className().substring(0, Math.max(0, site.className().lastIndexOf('.')));
    String problem = "is not in the source folder";
    // Kotlin files need not lie in their package's folder, so the declaration decides.
    Set<List<String>> versions = new HashSet<>();
    for (Path file : filesByName.getOrDefault(name, List.of())) {
      try {
        List<String> lines = lines(file);
        if (packageOf(lines).equals(wanted)) {
          versions.add(lines);
        }
      } catch (IOException e) {
        problem = e instanceof Unusable ? String.valueOf(e.getMessage()) : "could not be read";
      }
    }
    if (versions.size() > 1) {
      problem = "is in the source folder in " + versions.size() + " versions; give a narrower one";
    } else if (versions.size() == 1) {
      List<String> lines = versions.iterator().next();
      if (site.line() <= lines.size()) {
        return Excerpt.around(site.line(), lines);
      }
      problem = "has no line " + site.line() + "; it may have changed since the run";
    }
    return Excerpt.missing(name + " " + problem + ".");
  }

  private void index(Path root) throws IOException {
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes)
              throws IOException {
            boolean hidden = !folder.equals(root) && name(folder).startsWith(".");
            // A Windows junction passes for an ordinary folder, wherever it leads.
            boolean inside = folder.toRealPath().startsWith(root);
            return inside && !hidden ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile() && SOURCE_FILE.matcher(name(file)).matches()) {
              filesByName.computeIfAbsent(name(file), unused -> new ArrayList<>()).add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }

  /** Bytes that are not UTF-8, as in a Windows code page, spoil only their own characters. */
  private List<String> lines(Path file) throws IOException {
    List<String> lines = linesByFile.get(file);
    if (lines == null) {
      if (Files.size(file) > MAX_MEGABYTES * 1_000_000L) {
        throw new Unusable("is larger than " + MAX_MEGABYTES + " MB");
      }
      String text = new String(Files.readAllBytes(file), UTF_8);
      if (text.indexOf('\0') >= 0) {
        throw new Unusable("is UTF-16 or binary; save it as UTF-8");
      }
      lines = text.replace("\uFEFF", "").lines().toList();
      linesByFile.put(file, lines);
    }
    return lines;
  }

  private static String packageOf(List<String> lines) {
    for (String line : lines) {
      Matcher declaration = PACKAGE.matcher(line);
      if (declaration.lookingAt()) {
        return declaration.group(1).replace("`", "");
      }
    }
    return "";
  }

  /** Its message continues a sentence that starts with the file's name. */
  private static final class Unusable extends IOException {
    private static final long serialVersionUID = 1;

    Unusable(String reason) {
      super(reason);
    }
  }
}
