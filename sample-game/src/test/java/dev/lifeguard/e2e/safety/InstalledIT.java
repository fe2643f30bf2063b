package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Run;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class InstalledIT {
  private static final int JAVA_8 = 52;

  @Test
  void theJarsDoTheMainJobFromAnEmptyFolder() throws IOException {
    Path folder = Build.newFolder("installed");
    for (Path jar : List.of(Build.AGENT, Build.CLI, Build.FISHING)) {
      Files.copy(jar, folder.resolve(jar.getFileName()));
    }

    Game.jar(Build.FISHING.getFileName())
        .agent(Build.AGENT.getFileName())
        .options("file=game.jfr")
        .args("--headless", "--frames", "10000", "--fault", "leak")
        .in(folder)
        .run()
        .succeeded();
    Run check =
        Game.jar(Build.CLI.getFileName()).withoutAgent().args("check", "game.jfr").in(folder).run();

    assertThat(check.exitCode()).isOne();
    assertThat(check.stdout()).contains("leak", ".java:");
  }

  @Test
  void theAgentHoldsOnlyWhatItsNoticeNames() throws IOException {
    holdsOnly(
        Build.AGENT,
        List.of(
            "dev/lifeguard/agent/",
            "dev/lifeguard/junit/",
            "dev/lifeguard/launcher/",
            "java/lifeguard/"),
        Map.of(
            "dev/lifeguard/shaded/bytebuddy/", "Byte Buddy",
            "dev/lifeguard/shaded/objectweb/asm/", "META-INF/ASM-LICENSE",
            "dev/lifeguard/shaded/snakeyaml/engine/", "SnakeYAML Engine"));
    assertThat(text(Build.AGENT, "META-INF/ASM-LICENSE"))
        .contains("Redistributions in binary form");
  }

  @Test
  void theCommandLineHoldsOnlyWhatItsNoticeNames() throws IOException {
    holdsOnly(
        Build.CLI,
        List.of("dev/lifeguard/reports/", "dev/lifeguard/agent/"),
        Map.of(
            "picocli/",
            "picocli",
            "com/fasterxml/jackson/",
            "Jackson",
            "gg/jte/",
            "jte",
            "org/snakeyaml/engine/",
            "SnakeYAML Engine",
            "META-INF/resources/webjars/uplot/",
            "uPlot",
            "lifeguard-agent.jar",
            "lifeguard-agent.jar"));
  }

  @Test
  void theOtherJarsHoldOnlyOurOwnCode() throws IOException {
    holdsOnly(
        Build.CLI.resolveSibling("lifeguard-jmc.jar"),
        List.of(
            "dev/lifeguard/reports/",
            "dev/lifeguard/agent/text/",
            "icons/",
            "plugin.xml",
            "pages.xml"),
        Map.of());
    holdsOnly(Build.FISHING, List.of("dev/lifeguard/fishing/", "dev/lifeguard/pool/"), Map.of());
  }

  @Test
  void whatAnOldJavaMustLoadIsCompiledForJava8() throws IOException {
    assertThat(version(Build.AGENT, "dev/lifeguard/launcher/Launcher.class")).isEqualTo(JAVA_8);
    assertThat(version(Build.FISHING, "dev/lifeguard/pool/Generator.class")).isEqualTo(JAVA_8);
  }

  /** {@code bundled} maps each folder of another's code to the words that the notice has for it. */
  private static void holdsOnly(Path jar, List<String> own, Map<String, String> bundled)
      throws IOException {
    List<String> allowed = Stream.concat(own.stream(), bundled.keySet().stream()).toList();
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      assertThat(zip.stream().filter(entry -> !entry.isDirectory()).map(ZipEntry::getName))
          .filteredOn(name -> !name.matches("META-INF/([^/]+|services/.+|maven/dev.lifeguard/.+)"))
          .filteredOn(name -> allowed.stream().noneMatch(name::startsWith))
          .isEmpty();
    }
    assertThat(text(jar, "META-INF/LICENSE")).contains("Apache License");
    for (String credit : bundled.values()) {
      assertThat(text(jar, "META-INF/NOTICE")).contains(credit);
    }
  }

  private static int version(Path jar, String entry) throws IOException {
    return ByteBuffer.wrap(bytes(jar, entry)).getShort(6);
  }

  private static String text(Path jar, String entry) throws IOException {
    return new String(bytes(jar, entry), StandardCharsets.UTF_8);
  }

  private static byte[] bytes(Path jar, String entry) throws IOException {
    try (FileSystem files = FileSystems.newFileSystem(jar)) {
      return Files.readAllBytes(files.getPath(entry));
    }
  }
}
