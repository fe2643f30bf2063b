package dev.lifeguard.agent.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.describe.KnownPackages;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CodeOwnershipTest {
  private static final String MAIN = "com.studio.desktop.Main";
  private static final String MAIN_FILE = "com/studio/desktop/Main.class=61";
  private static final String LAMP = "org.lights.Lamp";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "lib/lights-1.4.jar, 50, , true",
    "lib/lights-1.4.jar, 61, META-INF/maven/org.lights/lights/pom.xml=, true",
    "lib/lights-1.4.jar, 61, META-INF/MANIFEST.MF=Bundle-SymbolicName: lights, true",
    ".m2/repository/org/lights/lights-1.4.jar, 61, , true",
    ".gradle/caches/modules-2/files-2.1/org.lights/lights-1.4.jar, 61, , true",
    "lib/lights-1.4.jar, 52, , false",
    "lib/lights-1.4.jar, 61, META-INF/maven/com.studio/lights/pom.xml=, false",
    "lib/lights.jar, 50, , false",
    "lib/core-2.0.jar, 50, , false",
    ".m2/repository/org/lights/lights-1.4-SNAPSHOT.jar, 50, , false",
    "core/build/libs/core-1.4.jar, 50, , false",
    "mods/lights-1.4.jar, 50, , false"
  })
  void aJarIsALibraryOnlyWithSignsThatSomeoneElsePublishedIt(
      String name, int classVersion, String extra, boolean library) throws IOException {
    Path main = jar("lib/desktop-2.0.jar", MAIN_FILE);
    Path other =
        jar(name, "org/lights/Lamp.class=" + classVersion, extra == null ? "readme=" : extra);
    CodeOwnership ownership = launch(main, other);

    assertThat(ownership.isLibrary(LAMP)).isEqualTo(library);
    assertThat(ownership.isSearched(LAMP)).isTrue();
    assertThat(ownership.isLibrary(MAIN)).isFalse();
    assertThat(ownership.notes().toString().contains(other.getFileName().toString()))
        .isEqualTo(library);
  }

  @Test
  void aPublishedModuleWithTheRootOfOtherGameCodeIsTheGames() throws IOException {
    Path classes = folder.resolve("classes");
    Files.createDirectories(classes.resolve("org/lights/tests"));
    Path cached =
        jar(".m2/repository/core-1.4.jar", "org/lights/Lamp.class=50", "com/studio/W.class=50");
    CodeOwnership ownership = launch(jar("desktop.jar", MAIN_FILE), cached, classes);

    assertThat(ownership.isLibrary(LAMP)).isFalse();
    assertThat(ownership.isLibrary("com.studio.W")).isFalse();
    assertThat(ownership.isLibrary("some.mod.NotOnTheClassPath")).isFalse();
  }

  @Test
  void aFatJarsLibrariesAreToldByMetadataAgeOrName() throws IOException {
    Path fat =
        jar(
            "my game.jar",
            "META-INF/MANIFEST.MF=Main-Class: " + MAIN + "\nClass-Path: lib/far-3.1.jar",
            MAIN_FILE,
            "org/lights/Lamp.class=52",
            "META-INF/maven/org.lights.core/lights/pom.xml=",
            "net/old/Tween.class=50",
            "engine/World.class=52");
    jar("lib/far-3.1.jar", "io/far/Away.class=50");
    CodeOwnership ownership = new CodeOwnership(new LaunchClassPath("" + fat, fat + " --easy"));

    assertThat(List.of(LAMP, "net.old.Tween", "box2dLight.Light", "io.far.Away"))
        .allMatch(ownership::isLibrary);
    assertThat(List.of(MAIN, "engine.World", "InNoPackage")).noneMatch(ownership::isLibrary);
  }

  @Test
  void aShadedGameWhoseLauncherHasAnotherRootStaysTheGames() throws IOException {
    Path fat =
        jar(
            "game.jar",
            "META-INF/MANIFEST.MF=Created-By: Maven JAR Plugin",
            MAIN_FILE,
            "org/lights/Lamp.class=61",
            "META-INF/maven/org.lights/game/pom.xml=");

    assertThat(launch(fat).isLibrary(LAMP)).isFalse();
  }

  @Test
  void namedPackagesAreTheGamesAndAllElseIsALibrarys() throws IOException {
    CodeOwnership ownership =
        launch(jar("game.jar", MAIN_FILE, "com/badlogic/gdx/demos/Demo.class=61"));
    ownership.setGamePackages(List.of("com", "com.badlogic.gdx.demos"));

    assertThat(List.of(MAIN, "com.badlogic.gdx.demos.Demo")).noneMatch(ownership::isLibrary);
    assertThat(List.of(LAMP, "comet.Tail", "com.badlogic.gdx.Game")).allMatch(ownership::isLibrary);
    assertThat(ownership.notes()).isEmpty();
  }

  @Test
  void aMistypedPackageHidesNothingAndIsMentioned() throws IOException {
    CodeOwnership ownership = launch(jar("game.jar", MAIN_FILE));
    ownership.setGamePackages(List.of("com.stuido"));

    assertThat(ownership.isLibrary(MAIN)).isFalse();
    assertThat(ownership.notes()).singleElement().asString().contains("com.stuido");
  }

  @Test
  void onlySkippedPackagesThatWereUsedAreMentioned() throws IOException {
    CodeOwnership ownership = launch(jar("game.jar", MAIN_FILE));

    assertThat(ownership.isSearched("okio.Buffer")).isFalse();
    assertThat(ownership.notes()).singleElement().asString().contains("pools: okio.");
  }

  @Test
  void theManualListsEverySkippedPackage() throws IOException {
    assertThat(Files.readString(Path.of("../docs/whose-code.md")))
        .contains(KnownPackages.SKIPPED.stream().map(p -> p.replaceAll("\\.$", "`")).toList());
  }

  private static CodeOwnership launch(Path... classPath) {
    String joined = Stream.of(classPath).map(Path::toString).collect(joining(File.pathSeparator));
    return new CodeOwnership(new LaunchClassPath(joined, MAIN + " --easy"));
  }

  /** Each file is {@code PATH=TEXT}, or for a class {@code PATH=CLASS_FILE_VERSION}. */
  private Path jar(String name, String... files) throws IOException {
    Path jar = folder.resolve(name);
    Files.createDirectories(jar.getParent());
    try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String file : files) {
        String[] parts = file.split("=", 2);
        out.putNextEntry(new ZipEntry(parts[0]));
        out.write(
            parts[0].endsWith(".class")
                ? new byte[] {0, 0, 0, 0, 0, 0, 0, Byte.parseByte(parts[1])}
                : (parts[1] + "\n").getBytes(UTF_8));
      }
    }
    return jar;
  }
}
