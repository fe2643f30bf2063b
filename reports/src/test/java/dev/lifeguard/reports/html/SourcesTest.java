package dev.lifeguard.reports.html;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.reports.model.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SourcesTest {
  private static final String WORLD =
      """
      package com.example;
      class World {
        void hit() {

          pool.free(bullet); // café
        }
        int score;
      }
      """;
  private static final List<String> HIT =
      List.of("void hit() {", "", "  pool.free(bullet); // café", "}", "int score;");

  @TempDir private Path home;

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void lineEndsAndAByteOrderMarkChangeNothing(String lineEnd) throws IOException {
    Files.writeString(
        file("core/src/com/example/World.java"), "\uFEFF" + WORLD.replace("\n", lineEnd));
    assertThat(excerpt("World.java", 5))
        .isEqualTo(new Excerpt("core/src/com/example/World.java", 3, 5, HIT, null));
  }

  @Test
  void aWindowsCodePageSpoilsOnlyItsOwnLetters() throws IOException {
    Files.writeString(file("World.java"), WORLD, ISO_8859_1);
    assertThat(excerpt("World.java", 5).lines()).contains("  pool.free(bullet); // caf\uFFFD");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "void reset() {|  // both|  super.reset();|  x = 0;|}",
        "void reset()|{|  super.reset();|  if (x) {|  }|}",
        "override fun reset() =|  clear(|    x)"
      })
  void aMethodIsShownWholeWithItsHeaderMarked(String method) {
    List<String> lines = List.of(method.split("\\|", -1));
    List<String> file = new ArrayList<>(List.of("class Bullet {"));
    lines.forEach(line -> file.add("  " + line));
    file.addAll(List.of("  int x;", "}"));

    assertThat(Excerpt.of("B", new Site("Bullet", "reset", "B", 4), Excerpt.Extent.METHOD, file))
        .isEqualTo(new Excerpt("B", 2, 2, lines, null));
  }

  @Test
  void utf16IsNamedAsTheCause() throws IOException {
    Files.writeString(file("World.java"), WORLD, UTF_16);
    assertThat(excerpt("World.java", 5).problem()).contains("is not UTF-8");
  }

  @Test
  void aKotlinFileIsFoundByItsPackageInAnyFolder() throws IOException {
    Files.writeString(file("flat/World.kt"), WORLD.replace("com.example;", "com.`example` // x"));
    Files.writeString(file("com/example/World.kt"), "package org.other\n".repeat(9));
    assertThat(excerpt("World.kt", 5)).isEqualTo(new Excerpt("flat/World.kt", 3, 5, HIT, null));
  }

  @Test
  void linesAtAndBeyondTheEndsOfAFile() throws IOException {
    Files.writeString(file("World.java"), WORLD);
    assertThat(excerpt("World.java", 1).lines()).hasSize(3).startsWith("package com.example;");
    assertThat(excerpt("World.java", 8).lines()).hasSize(3).endsWith("}");
    assertThat(excerpt("World.java", 9).problem()).contains("has no line 9");
    assertThat(excerpt("World.java", 0)).isEqualTo(Excerpt.NONE);
  }

  @Test
  void onlySourceFilesInsideTheFolderAreRead() throws IOException {
    Path outside = Files.writeString(home.resolve("World.java"), WORLD);
    Files.writeString(file("notes.txt"), WORLD);
    for (String name : List.of("../World.java", outside.toString(), "notes.txt")) {
      assertThat(excerpt(name, 5).problem()).contains("is not in the source folder");
    }
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Making a link needs a privilege")
  void linksOutOfTheFolderAreNotFollowed() throws IOException {
    Path outside = Files.writeString(home.resolve("World.java"), WORLD);
    Files.createSymbolicLink(file("World.java"), outside);
    Files.createSymbolicLink(file("up"), home);
    assertThat(excerpt("World.java", 5).problem()).contains("is not in the source folder");
  }

  private Path file(String path) throws IOException {
    Path file = home.resolve("game").resolve(path);
    Files.createDirectories(file.getParent());
    return file;
  }

  private Excerpt excerpt(String file, int line) throws IOException {
    return new Sources(List.of(home.resolve("game")))
        .excerpt(new Site("com.example.World$1", "hit", file, line), Excerpt.Extent.NEIGHBOURS);
  }
}
