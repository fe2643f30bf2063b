package dev.lifeguard.agent.catalog;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Enumeration;
import java.util.HashSet;
import java.util.Set;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/**
 * A jar or a folder of classes, read without its class loader. A jar is open only during a read, so
 * that the game can still delete or replace it.
 */
public final class ClassPathEntry {
  final File file;
  final boolean isFolder;

  /** The jar's folders that hold files, such as {@code com/example}. Listed on first need. */
  private volatile @Nullable Set<String> folders;

  ClassPathEntry(File file) {
    this.file = file;
    isFolder = file.isDirectory();
  }

  /** Returns null if the URL is not that of a local file. */
  public static @Nullable ClassPathEntry of(URL url) {
    if (!url.getProtocol().equals("file")) {
      return null;
    }
    try {
      return new ClassPathEntry(new File(url.toURI()));
    } catch (URISyntaxException | IllegalArgumentException notEscaped) {
      return new ClassPathEntry(new File(url.getPath()));
    }
  }

  /** Whether it has this folder. In a jar, only a folder with files directly in it counts. */
  boolean hasFolder(String path) {
    return isFolder ? new File(file, path).isDirectory() : jarFolders().contains(path);
  }

  /** The content of the file at this path, or null if there is none or it cannot be read. */
  public byte @Nullable [] read(String path) {
    try {
      if (isFolder) {
        File inside = new File(file, path);
        return inside.isFile() ? readAll(new FileInputStream(inside)) : null;
      }
      if (!jarFolders().contains(folderOf(path))) {
        return null;
      }
      try (ZipFile jar = new ZipFile(file)) {
        ZipEntry entry = jar.getEntry(path);
        return entry == null ? null : readAll(jar.getInputStream(entry));
      }
    } catch (IOException unreadable) {
      return null;
    }
  }

  Set<String> jarFolders() {
    Set<String> known = folders;
    if (known == null) {
      known = new HashSet<>();
      try (ZipFile jar = new ZipFile(file)) {
        for (Enumeration<? extends ZipEntry> all = jar.entries(); all.hasMoreElements(); ) {
          ZipEntry entry = all.nextElement();
          if (!entry.isDirectory()) {
            known.add(folderOf(entry.getName()));
          }
        }
      } catch (IOException | IllegalArgumentException notAJar) {
        // A class loader skips such an entry too.
      }
      folders = known;
    }
    return known;
  }

  private static String folderOf(String path) {
    return path.substring(0, Math.max(0, path.lastIndexOf('/')));
  }

  private static byte[] readAll(InputStream in) throws IOException {
    try (in) {
      return in.readAllBytes();
    }
  }
}
