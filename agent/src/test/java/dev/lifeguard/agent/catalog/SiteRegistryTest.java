package dev.lifeguard.agent.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class SiteRegistryTest {
  @Test
  void keysSurviveMovedLinesAndRenumberedLambdas() {
    assertThat(keys("lambda$hit$0", 10, 20)).isEqualTo(keys("lambda$hit$7", 31, 55));
  }

  @Test
  void twoCallsInOneMethodHaveKeysOfTheirOwn() {
    assertThat(keys("hit", 10, 20)).doesNotHaveDuplicates();
  }

  private static List<String> keys(String method, int... lines) {
    SiteRegistry sites = Catalog.withBuiltInLibraries().sites();
    return IntStream.of(lines)
        .mapToObj(
            line -> sites.get(sites.idOf("a.World", method, "World.java", line, "free")).key())
        .toList();
  }
}
