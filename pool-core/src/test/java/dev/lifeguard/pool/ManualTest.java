package dev.lifeguard.pool;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualTest {
  private static final Pattern BLOCK = Pattern.compile("(?s)```\\w*\\R(.*?)```");

  @Test
  void theOpeningExamplePrintsWhatThePageSays(@TempDir Path folder)
      throws IOException, InterruptedException {
    List<MatchResult> blocks =
        BLOCK.matcher(Files.readString(Path.of("../docs/pool-core.md"))).results().toList();
    Path source = Files.writeString(folder.resolve("Example.java"), blocks.get(0).group(1));

    Process example =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Path.of("target", "classes").toString(),
                source.toString())
            .redirectErrorStream(true)
            .start();

    assertThat(new String(example.getInputStream().readAllBytes(), UTF_8))
        .isEqualToNormalizingNewlines(blocks.get(1).group(1));
    assertThat(example.waitFor()).isZero();
  }
}
