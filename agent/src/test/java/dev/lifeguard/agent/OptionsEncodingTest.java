package dev.lifeguard.agent;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.Charset;
import org.junit.jupiter.api.Test;

class OptionsEncodingTest {
  private static final String ORIGINAL = "file=C:\\Игры\\game.jfr";

  /** What the JVM makes of it on a Russian Windows. */
  private static final String GARBLED =
      new String(ORIGINAL.getBytes(Charset.forName("windows-1251")), ISO_8859_1);

  @Test
  void theOriginalIsFoundAmongOtherAgents() {
    String[] arguments = {
      "-Dx=file=C:\\Другое", "-javaagent:jacoco.jar=destfile=Игры", "-javaagent:a.jar=" + ORIGINAL
    };

    assertThat(OptionsEncoding.findOriginal(GARBLED, arguments)).isEqualTo(ORIGINAL);
  }

  @Test
  void anArgumentThatThePlatformCouldNotDecodeIsNotUsed() {
    String[] arguments = {"-javaagent:a.jar=file=C:\\\uFFFD\uFFFD\\game.jfr"};

    assertThat(OptionsEncoding.findOriginal(ORIGINAL, arguments)).isEqualTo(ORIGINAL);
  }
}
