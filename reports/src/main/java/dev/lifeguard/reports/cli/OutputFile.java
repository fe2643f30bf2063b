package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.jfr.JfrFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.List;

/** A file that is written whole or not at all, and never over a recording. */
record OutputFile(Path path) {

  void validate(List<Path> inputs) throws UsageException {
    if (Files.isDirectory(path)) {
      throw new UsageException("Cannot write " + path + ": it is a folder.");
    }
    try {
      // Any recording counts, since "-o *.jfr" takes the first of them away from the inputs.
      if (Files.isRegularFile(path) && (JfrFile.isRecording(path) || isAmong(inputs))) {
        throw new UsageException("Will not write the report over the recording " + path + ".");
      }
    } catch (IOException failure) {
      throw new UsageException("Cannot write " + path, failure);
    }
  }

  void write(String text) throws UsageException {
    validate(List.of());
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    try {
      if (!Files.exists(path)) {
        replace(path.toAbsolutePath(), bytes);
      } else if (Files.isRegularFile(path)) {
        replace(path.toRealPath(), bytes);
      } else {
        Files.write(path, bytes, StandardOpenOption.WRITE); // A device or a pipe.
      }
    } catch (IOException failure) {
      throw new UsageException("Cannot write " + path, failure);
    }
  }

  private boolean isAmong(List<Path> inputs) throws IOException {
    for (Path input : inputs) {
      if (Files.exists(input) && Files.isSameFile(input, path)) {
        return true;
      }
    }
    return false;
  }

  private static void replace(Path file, byte[] bytes) throws IOException {
    Path folder = file.resolveSibling("");
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Path draft = folder.resolve(".lifeguard-" + System.nanoTime() + ".tmp");
    try {
      Files.write(draft, bytes, StandardOpenOption.CREATE_NEW);
      PosixFileAttributeView posix =
          Files.getFileAttributeView(draft, PosixFileAttributeView.class);
      if (posix != null && Files.exists(file)) {
        posix.setPermissions(Files.getPosixFilePermissions(file));
      }
      Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}
