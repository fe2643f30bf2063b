package dev.lifeguard.reports.html;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lifeguard.reports.model.Site;
import dev.lifeguard.reports.output.SourceFolders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Quotes the game's source files. */
final class Sources {
  private final List<Path> roots = new ArrayList<>();
  private final SourceFolders files;

  Sources(List<Path> folders) throws IOException {
    for (Path folder : folders) {
      roots.add(folder.toRealPath());
    }
    files = new SourceFolders(roots);
  }

  boolean given() {
    return !roots.isEmpty();
  }

  Excerpt excerpt(@Nullable Site site, Excerpt.Extent extent) {
    if (!given() || site == null || site.file() == null || site.line() <= 0) {
      return Excerpt.NONE;
    }
    try {
      Optional<Path> file = files.find(site);
      String path = file.isEmpty() ? null : pathBelowRoot(file.get());
      if (path == null) {
        return Excerpt.missing(site.file() + " is not in the source folder, or is not UTF-8.");
      }
      // Bytes that are not UTF-8, as in a Windows code page, spoil only their own characters.
      String text = new String(Files.readAllBytes(file.get()), UTF_8);
      List<String> lines = text.replace("\uFEFF", "").lines().toList();
      return site.line() <= lines.size()
          ? Excerpt.of(path, site, extent, lines)
          : Excerpt.missing(path + " has no line " + site.line() + ": it may have changed.");
    } catch (IOException e) {
      return Excerpt.missing(site.file() + " could not be read.");
    }
  }

  /** Null if it really lies elsewhere, as behind a Windows junction, which passes for a folder. */
  private @Nullable String pathBelowRoot(Path file) throws IOException {
    Path real = file.toRealPath();
    for (Path root : roots) {
      if (real.startsWith(root)) {
        return root.relativize(real).toString().replace(File.separatorChar, '/');
      }
    }
    return null;
  }
}
