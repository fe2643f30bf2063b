package dev.lifeguard.agent.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourceMapTest {
  private static final String SOURCE_MAP =
      """
      SMAP
      Game.kt
      Kotlin
      *S Kotlin
      *F
      + 1 Game.kt
      com/example/GameKt
      *L
      1#1,32:1
      14#1:33
      15#1,3:34
      *S KotlinDebug
      *F
      + 1 Game.kt
      com/example/GameKt
      *L
      28#1:33
      30#1:34,3
      *E
      """;

  @ParameterizedTest
  @CsvSource({"14, 14", "32, 32", "33, 28", "34, 30", "36, 30", "37, 0"})
  void inlinedCodeBelongsToTheLineThatCalledIt(int compiled, int own) {
    assertThat(SourceMap.parse(SOURCE_MAP).lineIn("Game.kt", compiled)).isEqualTo(own);
  }
}
