package dev.lifeguard.reports.jfr;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileWindowTest {
  @Test
  void aFileThatGrowsWhileItIsReadIsNotTakenForTruncated(@TempDir Path folder) throws IOException {
    Path path = Files.write(folder.resolve("live.jfr"), new byte[] {1, 2});
    try (FileChannel channel = FileChannel.open(path)) {
      FileWindow file = new FileWindow(channel);
      assertThat(file.read(0, 2)).containsExactly(1, 2);

      Files.write(path, new byte[] {3, 4}, StandardOpenOption.APPEND);

      assertThat(file.has(1, 3)).isTrue();
      assertThat(file.read(1, 3)).containsExactly(2, 3, 4);
      assertThat(file.has(1, 4)).isFalse();
    }
  }
}
