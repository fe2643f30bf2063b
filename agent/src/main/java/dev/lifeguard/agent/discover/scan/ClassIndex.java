package dev.lifeguard.agent.discover.scan;

import dev.lifeguard.agent.discover.ClassFileLookup;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** The classes in some jars and folders. It holds where each one is, and not its bytes. */
final class ClassIndex implements ClassFileLookup, Closeable {
  private static final int MAX_CLASS_BYTES = 16 << 20;
  private static final long MAX_TOTAL_BYTES = 2L << 30;
  private static final int MAX_FILES = 1_000_000;

  private interface Source {
    InputStream open() throws IOException;
  }

  private final Map<String, Source> classes = new TreeMap<>();
  private final List<ZipFile> jars = new ArrayList<>();
  private final List<String> skipped = new ArrayList<>();
  private long totalBytes;
  private int files;

  /** Adds a jar, a class file, or all of both in a folder. As on a class path, the first wins. */
  void add(Path path) throws IOException {
    if (!Files.exists(path)) {
      throw new IOException("no such file or folder");
    }
    if (!Files.isDirectory(path)) {
      addFile(path);
      return;
    }
    try (Stream<Path> all = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : all.limit(MAX_FILES + 1).sorted().toList()) {
        count();
        if (Files.isRegularFile(file) && (is(file, ".class") || is(file, ".jar"))) {
          addFound(file);
        }
      }
    } catch (UncheckedIOException e) {
      throw new IOException("cannot be read (" + e.getCause() + ")", e);
    }
  }

  Set<String> names() {
    return classes.keySet();
  }

  /** What was not searched, each with the reason. */
  List<String> skipped() {
    return skipped;
  }

  @Override
  public @Nullable ClassReader read(String internalName) {
    Source source = classes.get(internalName);
    try {
      return source == null ? null : new ClassReader(bytes(source));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() throws IOException {
    for (ZipFile jar : jars) {
      jar.close();
    }
  }

  private void addFound(Path file) throws IOException {
    try {
      addFile(file);
    } catch (ZipException e) {
      skipped.add(file + ": " + e.getMessage());
    }
  }

  private void addFile(Path file) throws IOException {
    if (is(file, ".class")) {
      addClass(file.toString(), () -> Files.newInputStream(file));
      return;
    }
    ZipFile jar = open(file);
    jars.add(jar);
    for (ZipEntry entry : Collections.list(jar.entries())) {
      count();
      String name = entry.getName();
      if (name.endsWith(".jar")) {
        skipped.add(name + ": a jar inside a jar; unpack it to search it");
      } else if (name.endsWith(".class") && !name.startsWith("META-INF/versions/")) {
        addClass(name, () -> jar.getInputStream(entry));
      }
    }
  }

  private static ZipFile open(Path file) throws IOException {
    try {
      return new ZipFile(file.toFile());
    } catch (ZipException e) {
      throw new ZipException("not a jar, or a damaged one (" + e.getMessage() + ")");
    }
  }

  private void addClass(String place, Source source) throws IOException {
    byte[] bytes = bytes(source);
    totalBytes += bytes.length;
    if (totalBytes > MAX_TOTAL_BYTES) {
      throw new IOException("more than 2 GB of classes, the limit");
    }
    try {
      classes.putIfAbsent(new ClassReader(bytes).getClassName(), source);
    } catch (RuntimeException e) {
      // ASM checks little, and fails in many ways on what is not a class file.
      skipped.add(place + ": damaged, or for a later Java than this Lifeguard knows");
    }
  }

  private static byte[] bytes(Source source) throws IOException {
    try (InputStream in = source.open()) {
      byte[] bytes = in.readNBytes(MAX_CLASS_BYTES + 1);
      if (bytes.length > MAX_CLASS_BYTES) {
        throw new IOException("holds a class file of more than 16 MB, the limit");
      }
      return bytes;
    }
  }

  private void count() throws IOException {
    if (++files > MAX_FILES) {
      throw new IOException("more than 1,000,000 files, the limit");
    }
  }

  private static boolean is(Path file, String extension) {
    return file.toString().toLowerCase(Locale.ROOT).endsWith(extension);
  }
}
