package dev.lifeguard.agent.discover.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.file.PoolsFile;
import dev.lifeguard.agent.discover.Shapes;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.SimpleRemapper;

class DiscoverToolTest {
  @TempDir static Path shapes;
  @TempDir Path folder;

  private record Result(int exitCode, String out, String err) {}

  @BeforeAll
  static void compile() throws Exception {
    Shapes.compile(17, shapes);
  }

  @Test
  void printsTheLeastThatDescribesAPool() throws Exception {
    Result result = discover(jar(Map.of("BOOT-INF/classes/shapes/Capped.class", shape("Capped"))));
    assertThat(result.out.lines().filter(line -> !line.startsWith("#")))
        .containsExactly(
            "version: 1",
            "pools:",
            "  - class: shapes.Capped",
            "    acquire: get",
            "    release: put",
            "    idle: free",
            "    max: max",
            "    type: shapes.Shot");
  }

  @Test
  void whatItPrintsIsReadBackWithOrWithoutItsSuggestions() throws Exception {
    String printed = discover(shapes).out;
    assertThat(readBack(printed))
        .contains("shapes.TwoPools", "shapes.ReleasedByInnerClass")
        .doesNotContain("shapes.FlagScan", "shapes.Cache");
    assertThat(readBack(printed.replaceAll("(?m)^#  ", "  ")))
        .contains("shapes.TwoPools", "shapes.FlagScan", "shapes.Scratch", "shapes.DrainOnlyPool")
        .doesNotContain("shapes.Cache");
  }

  @Test
  void aPoolThatAnotherClassAddsToGetsCountsOnly() throws Exception {
    Map<String, byte[]> classes = new HashMap<>();
    classes.put("Open.class", shape("Open"));
    classes.put("OnlyLooks.class", shape("OnlyLooks"));
    assertThat(discover(jar(classes)).out).contains("shapes.Open").doesNotContain("countsOnly");
    classes.put("Intrudes.class", shape("Intrudes"));
    assertThat(discover(jar(classes)).out)
        .contains("countsOnly: true # Intrudes.keep adds to free");
  }

  @Test
  void findingNothingStillGivesAFile() throws Exception {
    Result result = discover(shapes.resolve("shapes/Cache.class"));
    assertThat(result.exitCode).isZero();
    assertThat(readBack(result.out)).isEmpty();
  }

  @Test
  void aLibrarysPoolIsOnlyMentioned() throws Exception {
    Result result = discover(jar(Map.of("Pool.class", renamed("com/badlogic/gdx/utils/Pool"))));
    assertThat(result.out).contains("Already watched, with no description: libGDX");
    assertThat(readBack(result.out)).isEmpty();
  }

  @Test
  void aNameThatIsNotPlainTextStaysInAComment() throws Exception {
    Result result = discover(jar(Map.of("A.class", renamed("A\nversion: \u001b"))));
    assertThat(result.out).contains("#  - class: A?version: ?");
    assertThat(readBack(result.out)).isEmpty();
  }

  @Test
  void aDamagedClassIsNamedAndTheRestAreSearched() throws Exception {
    byte[] whole = shape("TwoPools");
    Path jar =
        jar(
            Map.of(
                "Capped.class", shape("Capped"),
                "Junk.class", new byte[] {1, 2, 3},
                "Cut.class", Arrays.copyOf(whole, whole.length - 200)));
    String printed = discover(jar).out;
    assertThat(printed).contains("Not searched: Junk.class", "Not searched: shapes/TwoPools");
    assertThat(readBack(printed)).containsExactly("shapes.Capped");
  }

  @Test
  void badInputGetsOneLineAndNoFile() throws Exception {
    assertRefused(folder.resolve("absent.jar"), "no such file or folder");
    assertRefused(folder, "no class file");
    assertRefused(Files.writeString(folder.resolve("notes.txt"), "text"), "not a jar");
    assertRefused(jar(Map.of("Huge.class", new byte[17 << 20])), "more than 16 MB");
  }

  private static void assertRefused(Path input, String message) {
    Result result = discover(input);
    assertThat(result.exitCode).isEqualTo(2);
    assertThat(result.out).isEmpty();
    assertThat(result.err).contains(input.toString(), message).hasLineCount(1);
  }

  private static Result discover(Path input) {
    StringWriter out = new StringWriter();
    StringWriter err = new StringWriter();
    int exitCode =
        new DiscoverTool().run(new PrintWriter(out), new PrintWriter(err), input.toString());
    return new Result(exitCode, out.toString(), err.toString());
  }

  private List<String> readBack(String text) throws Exception {
    Path file = Files.writeString(folder.resolve("pools.yaml"), text);
    return PoolsFile.read(file).stream().map(PoolDescription::poolClass).toList();
  }

  private static byte[] shape(String name) throws Exception {
    return Files.readAllBytes(shapes.resolve("shapes/" + name + ".class"));
  }

  private static byte[] renamed(String name) throws Exception {
    ClassWriter writer = new ClassWriter(0);
    SimpleRemapper names = new SimpleRemapper(Opcodes.ASM9, "shapes/Capped", name);
    new ClassReader(shape("Capped")).accept(new ClassRemapper(writer, names), 0);
    return writer.toByteArray();
  }

  private Path jar(Map<String, byte[]> entries) throws Exception {
    Path jar = folder.resolve("game.jar");
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
        out.putNextEntry(new ZipEntry(entry.getKey()));
        out.write(entry.getValue());
      }
    }
    return jar;
  }
}
