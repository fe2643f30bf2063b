package dev.lifeguard.agent.judge.releaseall;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.weave.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleaseAllFinderTest {
  private static final PoolDescription POOL =
      PoolDescription.of("Pool").onlyIn("Pool", Trait.RELEASES_ALL, "releaseAll").build();

  private static final String SOURCE =
      """
      class Pool<T> { void releaseAll() {} }
      class Keys { void releaseAll() {} }
      class Bullet {}
      class Spark {}
      class Game { static Pool<Bullet> bullets; void play() { %s; } }
      class Menu { void open() { new Menu(); new LevelEnd().run(); } }
      class LevelEnd { void run() { Game.bullets.releaseAll(); } }
      """;

  @TempDir Path folder;

  private final List<Class<?>> loaded = new ArrayList<>();
  private Fixtures game;
  private ReleaseAllFinder finder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          bullets.releaseAll()                    | true  | false
          Runnable end = bullets::releaseAll      | true  | false
          new Menu().open()                       | true  | false
          String method = "releaseAll"            | true  | true
          String log = "releaseAll failed"        | false | false
          new Keys().releaseAll()                 | false | false
          """)
  void findsUsesInAllCodeThatTheLoadedClassesReferTo(
      String statement, boolean bullets, boolean sparks) throws Exception {
    start(statement);

    assertThat(List.of(isUsedFor("Bullet"), isUsedFor("Spark"))).containsExactly(bullets, sparks);
  }

  @Test
  void aClassThatNothingRefersToCountsOnceItIsLoaded() throws Exception {
    start("");
    assertThat(isUsedFor("Bullet")).isFalse();

    loaded.add(game.loader.loadClass("Menu"));

    assertThat(isUsedFor("Bullet")).isTrue();
  }

  @Test
  void aTruncatedClassFileIsSkipped() throws Exception {
    start("new LevelEnd().run()");
    Path file = folder.resolve("LevelEnd.class");
    byte[] whole = Files.readAllBytes(file);
    Files.write(file, Arrays.copyOf(whole, whole.length - 40));

    assertThat(isUsedFor("Bullet")).isFalse();
  }

  private void start(String statement) throws IOException, ClassNotFoundException {
    game = new Fixtures(folder, SOURCE.formatted(statement));
    loaded.add(game.loader.loadClass("Game"));
    finder =
        new ReleaseAllFinder(game.catalog.sites().ownership, () -> loaded.toArray(Class<?>[]::new));
  }

  private boolean isUsedFor(String pooledClass) throws ClassNotFoundException {
    return finder.isUsedFor(POOL, game.loader.loadClass(pooledClass));
  }
}
