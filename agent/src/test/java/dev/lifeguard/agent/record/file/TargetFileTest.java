package dev.lifeguard.agent.record.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TargetFileTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(1_000_000_000_000L);

  private final Path path;

  TargetFileTest(@TempDir Path folder) throws IOException {
    path = Files.writeString(folder.resolve("game.jfr"), "earlier");
    Files.setLastModifiedTime(path, LONG_AGO);
  }

  @Test
  void anEarlierRunsFileIsReplaced() throws IOException {
    TargetFile target = new TargetFile(path, 7);
    target.open().close();

    assertThat(target.path()).isEqualTo(path).isEmptyFile();
  }

  @Test
  void anEarlierRunsFileIsGoneBeforeJfrStarts() {
    new TargetFile(path, 7).deleteEarlierRun();

    assertThat(path).doesNotExist();
  }

  @Test
  void aFileThatAnotherRunWroteDuringOursIsKept() throws IOException {
    TargetFile target = new TargetFile(path, 7);
    Files.writeString(path, "meanwhile");
    target.deleteEarlierRun();
    target.open().close();

    assertThat(path).hasContent("meanwhile");
    assertThat(target.path()).hasFileName("game-7.jfr");
  }

  @Test
  void namesThatAreInUseAreSkipped() throws IOException {
    Files.writeString(path.resolveSibling("game-7.jfr"), "another container's");
    TargetFile target = new TargetFile(path, 7);
    try (FileChannel inUse = new TargetFile(path, 6).open()) {
      target.open().close();

      assertThat(inUse.isOpen()).isTrue();
    }

    assertThat(target.path()).hasFileName("game-7-2.jfr");
  }
}
