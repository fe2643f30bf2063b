package dev.lifeguard.agent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.jdk.JdkInternal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class JdkInternalsDocumentedTest {
  @Test
  void theArchitecturePageNamesEachOne() throws IOException {
    String page = Files.readString(Path.of("..", "docs", "architecture.md"));

    for (JdkInternal internal : JdkInternal.values()) {
      String signature = internal.signature().replaceFirst("\\(.*", "");
      for (String name : signature.substring(signature.lastIndexOf('.') + 1).split("#", -1)) {
        assertThat(page.contains('`' + name + '`')).as("%s is in the table", name).isTrue();
      }
    }
  }
}
