package dev.lifeguard.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * Makes a jar of a one-class program and of Netty's buffers, with Netty moved to another package.
 */
final class ShadedNetty {
  /** As long as {@code io.netty}, so that a class file stays valid when one replaces the other. */
  static final String ROOT = "my.wires";

  private ShadedNetty() {}

  static Path with(Class<?> program, Path folder) throws IOException {
    Path shaded = folder.resolve("shaded.jar");
    try (ZipOutputStream jar = new ZipOutputStream(Files.newOutputStream(shaded))) {
      add(jar, program.getName().replace('.', '/') + ".class");
      for (Path library : Build.testClassPath()) {
        if (library.getFileName().toString().matches("netty-(common|buffer)-.*")) {
          addClasses(jar, library);
        }
      }
    }
    return shaded;
  }

  private static void addClasses(ZipOutputStream jar, Path library) throws IOException {
    try (ZipFile classes = new ZipFile(library.toFile())) {
      for (ZipEntry entry : Collections.list(classes.entries())) {
        if (entry.getName().endsWith(".class")) {
          add(jar, entry.getName());
        }
      }
    }
  }

  private static void add(ZipOutputStream jar, String classFile) throws IOException {
    try (InputStream in = ShadedNetty.class.getResourceAsStream('/' + classFile)) {
      jar.putNextEntry(new ZipEntry(moved(classFile)));
      jar.write(moved(new String(in.readAllBytes(), ISO_8859_1)).getBytes(ISO_8859_1));
    }
  }

  private static String moved(String text) {
    return text.replace("io.netty", ROOT).replace("io/netty", ROOT.replace('.', '/'));
  }
}
