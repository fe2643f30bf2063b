package dev.lifeguard.reports.cli;

import dev.lifeguard.reports.jfr.JfrFiles;
import dev.lifeguard.reports.model.Report;
import dev.lifeguard.reports.reading.UnreadableRecording;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntConsumer;
import picocli.CommandLine.Parameters;

/** The recordings that a command is given. */
final class Recordings {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE",
      description = "A recording, or a folder of .jfr files. Several merge into one report.")
  private List<Path> given = new ArrayList<>();

  static Recordings of(Path path) {
    Recordings recordings = new Recordings();
    recordings.given.add(path);
    return recordings;
  }

  Report read() throws UsageException, UnreadableRecording {
    List<Path> files = files();
    IntConsumer progress = Terminal.progress(files.size());
    try {
      return JfrFiles.merge(files, progress);
    } finally {
      progress.accept(files.size());
    }
  }

  List<Path> files() throws UsageException {
    List<Path> files = new ArrayList<>();
    for (Path path : given) {
      files.addAll(Files.isDirectory(path) ? recordingsIn(path) : List.of(path));
    }
    return files;
  }

  private static List<Path> recordingsIn(Path folder) throws UsageException {
    List<Path> files = new ArrayList<>();
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder, "*.[jJ][fF][rR]")) {
      entries.forEach(files::add);
    } catch (IOException failure) {
      throw new UsageException("Cannot read " + folder, failure);
    }
    if (files.isEmpty()) {
      throw new UsageException(folder + " holds no .jfr file, so no pool was watched.");
    }
    Collections.sort(files);
    return files;
  }
}
