package dev.lifeguard.agent.catalog;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import org.jspecify.annotations.Nullable;

/** The class path and the main class with which the JVM was started. */
public final class LaunchClassPath {
  final List<ClassPathEntry> entries = new ArrayList<>();

  /** A binary name; empty if it is not known. */
  final String mainClass;

  /** Takes the values of {@code java.class.path} and {@code sun.java.command}. */
  public LaunchClassPath(String classPath, String command) {
    Set<File> seen = new HashSet<>();
    for (String name : classPath.split(File.pathSeparator, -1)) {
      ClassPathEntry entry = new ClassPathEntry(new File(name).getAbsoluteFile());
      if (!classPath.isEmpty() && seen.add(entry.file)) {
        entries.add(entry);
      }
    }
    // With -jar, the class path is that jar and the command starts with it.
    boolean ofJar =
        entries.size() == 1 && !entries.get(0).isFolder && command.startsWith(classPath);
    mainClass =
        ofJar
            ? attribute(entries.get(0), "Main-Class")
            : command.substring(0, (command + ' ').indexOf(' '));
    if (ofJar) {
      addManifestClassPath(entries.get(0));
    }
  }

  static LaunchClassPath ofThisJvm() {
    return new LaunchClassPath(
        System.getProperty("java.class.path", ""), System.getProperty("sun.java.command", ""));
  }

  /** The first entry with this folder, or null. */
  @Nullable ClassPathEntry find(String folder) {
    for (ClassPathEntry entry : entries) {
      if (entry.hasFolder(folder)) {
        return entry;
      }
    }
    return null;
  }

  /** Whether any entry has this folder, or one below it. */
  boolean hasPackageUnder(String folder) {
    for (ClassPathEntry entry : entries) {
      for (String inJar : entry.isFolder ? Set.<String>of() : entry.jarFolders()) {
        if (inJar.startsWith(folder + '/')) {
          return true;
        }
      }
    }
    return find(folder) != null;
  }

  /** A main attribute of a jar's manifest; empty if there is none. */
  static String attribute(ClassPathEntry jar, String name) {
    try (JarFile open = new JarFile(jar.file, false)) {
      Manifest manifest = open.getManifest();
      String value = manifest == null ? null : manifest.getMainAttributes().getValue(name);
      return value == null ? "" : value.strip();
    } catch (IOException damaged) {
      return "";
    }
  }

  private void addManifestClassPath(ClassPathEntry jar) {
    for (String relative : attribute(jar, "Class-Path").split(" ", -1)) {
      try {
        URL url = jar.file.toURI().resolve(relative).toURL();
        ClassPathEntry entry = relative.isEmpty() ? null : ClassPathEntry.of(url);
        if (entry != null) {
          entries.add(entry);
        }
      } catch (IOException | IllegalArgumentException malformed) {
        // Its classes then count as the game's, as do all that are not found.
      }
    }
  }
}
