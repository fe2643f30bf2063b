package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PooledTypeFinderTest {
  private static final String SOURCE =
      """
      import com.badlogic.gdx.math.Vector2;
      import com.badlogic.gdx.utils.*;
      class Bullet {}
      class Key {}
      class PoolTable<T> {}
      abstract class KeyedPool<K, T> extends Pool<T> {}
      class World<T, PoolOfT extends Pool<T>> { long before; %s field; Key after; }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Pool<Bullet>                                | Bullet
          @Deprecated static ReflectionPool<Bullet>   | Bullet
          KeyedPool<Key, Bullet>                      | Bullet
          KeyedPool<Array<Key>, Bullet>               | Bullet
          io.netty.util.Recycler.Handle<World>        | World
          Pool                                        | ''
          Pool<?>                                     | ''
          Pool<T>                                     | ''
          PoolOfT                                     | ''
          Pool<Bullet>[]                              | ''
          Pool<Bullet[]>                              | ''
          Pool<Array<Bullet>>                         | ''
          Pool<Vector2>                               | ''
          Array<Bullet>                               | ''
          PoolTable<Bullet>                           | ''
          """)
  void aFieldShowsWhichOfTheGamesClassesIsPooled(String type, String pooled, @TempDir Path folder)
      throws IOException {
    Fixtures game = new Fixtures(folder, SOURCE.formatted(type));

    new PooledTypeFinder(game.catalog.sites().ownership)
        .addTypeArgumentsOfFields(game.reader("World"), game.matcher);

    assertThat(
            Stream.of("Bullet", "Key", "World", "com/badlogic/gdx/math/Vector2")
                .filter(game.catalog.pools()::isPooled))
        .containsExactly(pooled.isEmpty() ? new String[0] : new String[] {pooled});
  }
}
