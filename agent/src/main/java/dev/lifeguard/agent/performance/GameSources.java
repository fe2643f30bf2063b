package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.catalog.SourceMap;
import dev.lifeguard.agent.discover.ClassFileOffsets;
import dev.lifeguard.agent.performance.events.GamePackageEvent;
import dev.lifeguard.agent.performance.events.SourceFileEvent;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * Records what a report needs to turn JFR's stacks into the game's lines: which packages are the
 * game's, and the source files, which JFR leaves out.
 *
 * <p>Most files are named after their top-level class, so only the other classes get an event.
 */
final class GameSources {
  /** Each takes about 100 bytes in every chunk. */
  private static final int MAX_SOURCE_FILES = 4000;

  private record GamePackage(String name, @Nullable String extension) {}

  private record SourceFile(String className, @Nullable String file, @Nullable String sourceMap) {}

  private final Map<String, GamePackage> packagesByName = new HashMap<>();
  private final List<GamePackage> packages = new ArrayList<>();
  private final List<SourceFile> files = new ArrayList<>();
  private int packagesWritten;
  private int filesWritten;

  /** Takes a class of the game's. */
  void add(String className, ClassReader reader) {
    String file = null;
    String sourceMap = null;
    char[] buffer = new char[reader.getMaxStringLength()];
    int offset = classAttributes(reader);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      String attribute = reader.readUTF8(offset, buffer);
      int length = reader.readInt(offset + 2);
      if (attribute.equals("SourceFile")) {
        file = reader.readUTF8(offset + 6, buffer);
      } else if (attribute.equals("SourceDebugExtension")) {
        sourceMap = new String(reader.readBytes(offset + 6, length), StandardCharsets.UTF_8);
      }
      offset += 6 + length;
    }
    add(className, file, sourceMap);
  }

  private synchronized void add(
      String className, @Nullable String file, @Nullable String sourceMap) {
    int dot = className.lastIndexOf('.');
    String packageName = className.substring(0, Math.max(0, dot));
    GamePackage known = packagesByName.get(packageName);
    if (known == null) {
      int extension = file == null ? -1 : file.lastIndexOf('.');
      known =
          new GamePackage(
              packageName, file == null || extension < 0 ? null : file.substring(extension));
      packagesByName.put(packageName, known);
      packages.add(known);
    }
    String usual = usualFile(className.substring(dot + 1), known.extension());
    if ((sourceMap != null || !Objects.equals(file, usual)) && files.size() < MAX_SOURCE_FILES) {
      files.add(new SourceFile(className, file, sourceMap));
    }
  }

  /** Writes what is new, or with {@code all} everything. Classes can load meanwhile. */
  void write(boolean all) {
    List<GamePackage> duePackages;
    List<SourceFile> dueFiles;
    synchronized (this) {
      duePackages = new ArrayList<>(packages.subList(all ? 0 : packagesWritten, packages.size()));
      dueFiles = new ArrayList<>(files.subList(all ? 0 : filesWritten, files.size()));
      packagesWritten = packages.size();
      filesWritten = files.size();
    }
    for (GamePackage due : duePackages) {
      GamePackageEvent event = new GamePackageEvent();
      event.name = due.name();
      event.extension = due.extension();
      event.commit();
    }
    for (SourceFile due : dueFiles) {
      SourceFileEvent event = new SourceFileEvent();
      event.className = due.className();
      event.file = due.file();
      event.inlinedLines = SourceMap.parse(due.sourceMap()).inlinedLines();
      event.commit();
    }
  }

  /** The rule that docs/events.md gives, and that the reports apply. */
  private static @Nullable String usualFile(String simpleName, @Nullable String extension) {
    int nested = simpleName.indexOf('$');
    String topLevel = nested > 0 ? simpleName.substring(0, nested) : simpleName;
    if (".kt".equals(extension) && topLevel.endsWith("Kt")) {
      topLevel = topLevel.substring(0, topLevel.length() - 2);
    }
    return extension == null ? null : topLevel + extension;
  }

  private static int classAttributes(ClassReader reader) {
    int offset = ClassFileOffsets.methods(reader);
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      offset = ClassFileOffsets.nextMember(reader, offset);
    }
    return offset + 2;
  }
}
