package dev.lifeguard.agent.catalog;

import java.io.File;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Recognises a third party's package by where its classes are on the class path. When in doubt it
 * says no, because taking the game's code for a library's would hide findings.
 */
final class DependencyDetector {
  private static final List<String> DEPENDENCY_CACHES =
      List.of("/.m2/repository/", "/modules-2/files-2.1/", "/.ivy2/cache/", "/coursier/");
  private static final List<String> FOLDERS_OF_OWN_JARS =
      List.of("/build/libs", "/target", "/mods", "/plugins");
  private static final String POMS = "META-INF/maven/";
  private static final int JAVA_8 = 52;

  private final LaunchClassPath classPath;
  private final String mainRoot;

  DependencyDetector(LaunchClassPath classPath) {
    this.classPath = classPath;
    mainRoot = rootOf(packageOf(classPath.mainClass));
  }

  /** The name of the dependency that holds this class's package, or null if the game may. */
  @Nullable String dependencyOf(String className) {
    String packageName = packageOf(className);
    String root = rootOf(packageName);
    if (root.isEmpty() || root.equals(mainRoot) || isInClassFolder(root)) {
      return null;
    }
    ClassPathEntry jar = classPath.find(packageName.replace('.', '/'));
    if (jar == null) {
      return null;
    }
    ClassPathEntry main = mainEntry();
    if (jar.equals(main)) {
      return isBundled(jar, className) ? root : null;
    }
    return isPublished(jar, main, className) ? jar.file.getName() : null;
  }

  static String packageOf(String className) {
    return className.substring(0, Math.max(0, className.lastIndexOf('.')));
  }

  /** The part that names the author: {@code com.example} of {@code com.example.game.ui}. */
  private static String rootOf(String packageName) {
    int end = packageName.indexOf('.');
    boolean startsWithDomain = end >= 0 && end <= 3;
    end = startsWithDomain ? packageName.indexOf('.', end + 1) : end;
    return end < 0 ? packageName : packageName.substring(0, end);
  }

  private boolean isInClassFolder(String root) {
    for (ClassPathEntry entry : classPath.entries) {
      if (entry.isFolder && entry.hasFolder(root.replace('.', '/'))) {
        return true;
      }
    }
    return false;
  }

  private @Nullable ClassPathEntry mainEntry() {
    return classPath.find(packageOf(classPath.mainClass).replace('.', '/'));
  }

  /** For a jar of its own. The modules of one build have the same version, or none. */
  private boolean isPublished(ClassPathEntry jar, @Nullable ClassPathEntry main, String className) {
    String version = versionOf(jar);
    if (version.isEmpty()
        || version.contains("SNAPSHOT")
        || (main != null && version.equals(versionOf(main)))) {
      return false;
    }
    String folder = String.valueOf(jar.file.getParent()).replace(File.separatorChar, '/');
    for (String cache : DEPENDENCY_CACHES) {
      if (folder.contains(cache)) {
        return true;
      }
    }
    for (String own : FOLDERS_OF_OWN_JARS) {
      if (folder.endsWith(own)) {
        return false;
      }
    }
    return isForOlderJava(jar, className)
        || !LaunchClassPath.attribute(jar, "Bundle-SymbolicName").isEmpty()
        || hasPomOfAnotherGroup(jar, main);
  }

  /** For a fat jar, which keeps the Maven metadata of the libraries that were merged into it. */
  private boolean isBundled(ClassPathEntry jar, String className) {
    // If Maven made the jar, the game's metadata is there too, and must be told from the rest.
    boolean madeByMaven = LaunchClassPath.attribute(jar, "Created-By").contains("Maven");
    return isForOlderJava(jar, className)
        || (hasPom(jar, rootOf(packageOf(className))) && (!madeByMaven || hasPom(jar, mainRoot)));
  }

  /** Whether Maven built the jar, under a group id that is not the game's. */
  private boolean hasPomOfAnotherGroup(ClassPathEntry jar, @Nullable ClassPathEntry main) {
    boolean found = false;
    for (String folder : jar.jarFolders()) {
      if (folder.startsWith(POMS)) {
        String group = rootOf(groupOf(folder));
        if (group.equals(mainRoot) || (main != null && hasPom(main, group))) {
          return false;
        }
        found = true;
      }
    }
    return found;
  }

  private static boolean hasPom(ClassPathEntry jar, String groupRoot) {
    for (String folder : jar.jarFolders()) {
      if (folder.startsWith(POMS) && rootOf(groupOf(folder)).equals(groupRoot)) {
        return true;
      }
    }
    return false;
  }

  private static String groupOf(String pomFolder) {
    return pomFolder.substring(POMS.length(), (pomFolder + '/').indexOf('/', POMS.length()));
  }

  /** A game's modules may target different versions of Java, but hardly one before 8. */
  private boolean isForOlderJava(ClassPathEntry jar, String className) {
    int version = classFileVersion(jar, className);
    return version > 0
        && version < JAVA_8
        && classFileVersion(mainEntry(), classPath.mainClass) >= JAVA_8;
  }

  private static int classFileVersion(@Nullable ClassPathEntry entry, String className) {
    byte[] bytes = entry == null ? null : entry.read(className.replace('.', '/') + ".class");
    return bytes == null || bytes.length < 8 ? 0 : bytes[7] & 0xff;
  }

  /** {@code 1.4} of {@code box2dlights-1.4.jar}; empty if the name has no version. */
  private static String versionOf(ClassPathEntry jar) {
    String name = jar.file.getName();
    for (int i = 1; i < name.length() && name.endsWith(".jar"); i++) {
      if (name.charAt(i - 1) == '-' && Character.isDigit(name.charAt(i))) {
        return name.substring(i, name.length() - ".jar".length());
      }
    }
    return "";
  }
}
