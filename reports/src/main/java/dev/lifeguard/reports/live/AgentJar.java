package dev.lifeguard.reports.live;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.zip.CRC32;

/**
 * Unpacks the agent that is bundled in lifeguard.jar to where a JVM can load it. The copy stays,
 * one for each user and build, because a game may start or load classes from it after we have
 * exited.
 */
public final class AgentJar {
  private AgentJar() {}

  public static Path unpack() throws IOException {
    byte[] jar = bundledJar();
    CRC32 checksum = new CRC32();
    checksum.update(jar);
    Path temporary = Files.createTempFile("lifeguard-agent", ".tmp");
    try {
      Path copy =
          privateFolder(temporary)
              .resolve("lifeguard-agent-" + Long.toHexString(checksum.getValue()) + ".jar");
      if (!Files.isRegularFile(copy) || Files.size(copy) != jar.length) {
        Files.write(temporary, jar);
        Files.move(temporary, copy, StandardCopyOption.ATOMIC_MOVE);
      }
      return copy;
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private static byte[] bundledJar() throws IOException {
    try (InputStream in = AgentJar.class.getResourceAsStream("/lifeguard-agent.jar")) {
      if (in == null) {
        throw new IOException("This lifeguard.jar was built without the agent.");
      }
      return in.readAllBytes();
    }
  }

  /** The temporary folder is shared, so nobody else may be able to put a jar of theirs in ours. */
  private static Path privateFolder(Path ourFile) throws IOException {
    String user = System.getProperty("user.name", "").replaceAll("\\W", "_");
    Path folder = ourFile.toAbsolutePath().resolveSibling("lifeguard-" + user);
    try {
      if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createDirectory(
            folder,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      } else {
        Files.createDirectories(folder); // On Windows each user has their own temporary folder.
      }
    } catch (FileAlreadyExistsException madeEarlier) {
      if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
          || !Files.getOwner(folder).equals(Files.getOwner(ourFile))) {
        throw new IOException(
            folder + " is not your own folder. Remove it, or pass -Djava.io.tmpdir=FOLDER to java.",
            madeEarlier);
      }
    }
    return folder;
  }
}
