package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.Skirmish;
import com.example.safety.Verifier;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Cli;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;

class OddCodeIT {
  private static final List<Path> JARS =
      Stream.of(
              "gdx-1.9.10",
              "kotlin-stdlib-2.2.20",
              "netty-common-4.2.21.Final",
              "commons-collections-3.2.2",
              "velocity-1.7",
              "dom4j-1.1",
              "junit-3.8.2")
          .map(Build::library)
          .toList();

  /** One line of what {@link Verifier} prints. */
  private record Verified(String jar, boolean named, int classes, int woven, int subroutines) {
    static Verified parse(String line) {
      String[] words = line.split(" ", -1);
      return new Verified(
          words[0],
          Boolean.parseBoolean(words[1]),
          Integer.parseInt(words[2]),
          Integer.parseInt(words[3]),
          Integer.parseInt(words[4]));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void everyClassOfLargeRealJarsStillVerifies(String level) throws IOException {
    Run run =
        Game.of(Verifier.class)
            .flags("-XX:TieredStopAtLevel=1")
            .lateFlags("-javaagent:" + verifierAsAgent())
            .file("pools.yaml", Descriptions.of(JARS))
            .options("pools=pools.yaml", level)
            .args(JARS.stream().map(Path::toString).toArray(String[]::new))
            .run()
            .succeeded();
    List<Verified> jars = run.stdout().lines().map(Verified::parse).toList();

    assertThat(Checks.notOurs(run)).isEmpty();
    assertThat(jars)
        .hasSameSizeAs(JARS)
        .allMatch(jar -> jar.classes > 90 && jar.woven > 200)
        .anyMatch(Verified::named)
        .anyMatch(jar -> jar.subroutines > 3);
    assertThat(run.events("lifeguard.Note"))
        .extracting(note -> note.getString("text"))
        .noneMatch(note -> note.contains("could not be woven"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict"})
  void aMethodTooLargeToWeaveIsCountedAndMentioned(String level) throws IOException {
    // Each is 8 bytes of code, and a method may have 65,535.
    String pairs = "pool.free(pool.obtain());\n".repeat(8_000);
    Path classes =
        Javac.compile(
            Javac.source(
                "Huge.java",
                """
                import com.badlogic.gdx.utils.*;
                public class Huge {
                  public static void main(String[] args) {
                    Pool<Object> pool = new ReflectionPool<>(Object.class);
                    %s
                    System.out.println("played");
                  }
                }
                """
                    .replace("%s", pairs)));
    Run run = Game.of("Huge", List.of(classes, Javac.GDX)).options(level).run().succeeded();
    Report report = run.report();

    assertThat(run.stdout()).isEqualTo("played\n");
    assertThat(report.onlyPool().releases()).isEqualTo(8_000);
    assertThat(report.faults()).isEmpty();
    assertThat(Checks.notes(report)).anyMatch(note -> note.contains("Huge.main is too large"));
  }

  @Test
  void codeWithoutLineNumbersGetsMethodsAndIsMentioned() {
    Path classes = Javac.compile("-g:none", Javac.source(Skirmish.class));
    Report report = Game.of(Skirmish.class.getName(), List.of(classes, Javac.GDX)).report();

    assertThat(report.onlyFault("double-release").at()).isEqualTo(new Line(null, 0));
    assertThat(report.json().get("findings").toString()).contains("\"method\":\"fire\"");
    assertThat(Checks.notes(report)).anyMatch(note -> note.contains("no line numbers"));
  }

  @Test
  void linesThatKotlinInlinedAreTheLinesThatCalledForThem() throws IOException {
    int acquire = Line.marked(Skirmish.class, "acquire").line();
    int again = Line.marked(Skirmish.class, "again").line();
    Path classes = Javac.compile(Javac.source(Skirmish.class));
    // As the compiler describes a file of 12 lines, whose lines 5, 7 and 9 call inline functions.
    setSource(
        classes,
        "Game.kt",
        """
        SMAP
        Game.kt
        Kotlin
        *S Kotlin
        *F
        + 1 Game.kt
        GameKt
        + 2 Tools.kt
        ToolsKt
        *L
        1#1,12:1
        3#2,40:13
        *S KotlinDebug
        *F
        + 1 Game.kt
        GameKt
        *L
        5#1:13,%d
        7#1:%d
        9#1:%d,2
        *E
        """
            .formatted(again - 13, again, acquire));
    Report report = Game.of(Skirmish.class.getName(), List.of(classes, Javac.GDX)).report();

    assertThat(report.onlyFault("double-release").lines())
        .containsExactly(new Line("Game.kt", 7), new Line("Game.kt", 9), new Line("Game.kt", 9));
    assertThat(report.onlyPool().name()).endsWith("(Game.kt:5)");
    assertThat(report.json().toString()).contains("Skirmish.main(Game.kt:7)");
  }

  @Test
  void aNameFromTheGameCannotSteerTheTerminal() throws IOException {
    Path classes = Javac.compile(Javac.source(Skirmish.class));
    setSource(classes, "\033[2J\nGame.java", null);
    Run run = Game.of(Skirmish.class.getName(), List.of(classes, Javac.GDX)).run().succeeded();

    assertThat(List.of(run.stderr(), Cli.run("report", run.recording().toString()).stdout()))
        .allSatisfy(text -> assertThat(text).contains("[2J").doesNotContain("\033", "\nGame.java"));
  }

  private static void setSource(Path classes, String file, String sourceMap) throws IOException {
    Path classFile = classes.resolve(Skirmish.class.getName().replace('.', '/') + ".class");
    ClassNode type = new ClassNode();
    new ClassReader(Files.readAllBytes(classFile)).accept(type, 0);
    type.visitSource(file, sourceMap);
    ClassWriter writer = new ClassWriter(0);
    type.accept(writer);
    Files.write(classFile, writer.toByteArray());
  }

  private static Path verifierAsAgent() throws IOException {
    Manifest manifest = new Manifest();
    Attributes attributes = manifest.getMainAttributes();
    attributes.putValue("Manifest-Version", "1.0");
    attributes.putValue("Premain-Class", Verifier.class.getName());
    attributes.putValue("Can-Retransform-Classes", "true");
    Path jar = Build.newFolder("verifier").resolve("verifier.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    return jar;
  }
}
