package dev.lifeguard.reports.output;

import dev.lifeguard.reports.model.Site;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds a site's source file at any depth below some folders. A name from a recording is only ever
 * compared with the files that are there, so it cannot lead outside them.
 */
public final class SourceFolders {
  private static final Pattern SOURCE = Pattern.compile(".*\\.(java|kt|scala|groovy)");
  private static final Pattern PACKAGE =
      Pattern.compile("(?m)^\\uFEFF?[ \\t]*package\\s+([^\\s;]+)");

  private final Map<String, List<Path>> byName = new HashMap<>();

  /** The working folder, and then the given ones. */
  private final List<Path> roots = new ArrayList<>();

  /** Lists the source files below the folders. */
  public SourceFolders(List<Path> folders) throws IOException {
    roots.add(Path.of("").toAbsolutePath());
    for (Path folder : folders) {
      roots.add(folder.toRealPath());
      index(folder.toRealPath());
    }
  }

  /** The file with the site's name and package. Of several, the one that is least deep. */
  public Optional<Path> find(Site site) {
    String className = site.className();
    String inPackage = className.substring(0, Math.max(0, className.lastIndexOf('.')));
    return byName.getOrDefault(site.file(), List.of()).stream()
        .filter(file -> declares(file, inPackage))
        .min(Comparator.comparingInt(Path::getNameCount).thenComparing(Comparator.naturalOrder()));
  }

  /**
   * The file's path from the root of its Git repository, or else from the first folder that holds
   * it.
   */
  Optional<String> repositoryPath(Site site) {
    return find(site)
        .map(file -> root(file).relativize(file).toString().replace(File.separatorChar, '/'));
  }

  private Path root(Path file) {
    for (Path folder = file.getParent(); folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        return folder;
      }
    }
    return roots.stream().filter(file::startsWith).findFirst().orElseThrow();
  }

  /** Asks the file, not its folder, because Kotlin's folders need not match its packages. */
  private static boolean declares(Path file, String inPackage) {
    try {
      String text = new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
      Matcher declaration = PACKAGE.matcher(text);
      while (declaration.find()) {
        if (declaration.group(1).replace("`", "").equals(inPackage)) {
          return true;
        }
      }
      return inPackage.isEmpty() && !declaration.find(0);
    } catch (IOException unreadable) {
      return false;
    }
  }

  private void index(Path top) throws IOException {
    Files.walkFileTree(
        top,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
            boolean hidden = !folder.equals(top) && folder.getFileName().toString().startsWith(".");
            return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            String name = file.getFileName().toString();
            if (attributes.isRegularFile() && SOURCE.matcher(name).matches()) {
              byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(file);
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
            return FileVisitResult.CONTINUE;
          }
        });
  }
}
