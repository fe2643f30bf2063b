package dev.lifeguard.launcher;

import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.security.AllPermission;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.PermissionCollection;
import java.util.HashSet;
import java.util.Set;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/**
 * Loads the agent's classes, several hundred of which a game waits for. It reads them straight from
 * the jar: asking the parent first, and making a URL for each, would take as long as defining them.
 */
final class AgentLoader extends URLClassLoader {
  static {
    registerAsParallelCapable();
  }

  private final JarFile jar;
  private final Manifest manifest;
  private final CodeSource source;
  private final Set<String> packages = new HashSet<>();

  /** It has no parent, since each module of the JDK that the agent uses is the boot loader's. */
  AgentLoader(URL location) throws IOException, URISyntaxException {
    super(new URL[] {location}, null);
    jar = new JarFile(new File(location.toURI()), false);
    manifest = jar.getManifest();
    source = new CodeSource(location, new CodeSigner[0]);
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!name.startsWith("dev.lifeguard.")) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : define(name);
    }
  }

  /** Gives the agent's classes every permission, in case the game installs a security manager. */
  @Override
  protected PermissionCollection getPermissions(CodeSource anySource) {
    AllPermission all = new AllPermission();
    PermissionCollection permissions = all.newPermissionCollection();
    permissions.add(all);
    return permissions;
  }

  private Class<?> define(String name) throws ClassNotFoundException {
    ZipEntry entry = jar.getEntry(name.replace('.', '/') + ".class");
    if (entry == null) {
      throw new ClassNotFoundException(name);
    }
    byte[] bytes = new byte[(int) entry.getSize()];
    try (DataInputStream in = new DataInputStream(jar.getInputStream(entry))) {
      in.readFully(bytes);
    } catch (IOException e) {
      throw new ClassNotFoundException(name, e);
    }
    String packageName = name.substring(0, name.lastIndexOf('.'));
    synchronized (packages) {
      if (packages.add(packageName)) {
        definePackage(packageName, manifest, source.getLocation());
      }
    }
    return defineClass(name, bytes, 0, bytes.length, source);
  }
}
