package dev.lifeguard.agent.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** In each method body, {@code |} ends a line and {@code @} marks the line at fault. */
class LineKeysTest {
  private static final String LEAK = "@Object a = take();|if (hit)|give(a);";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:lines"})
  void aLineIsRecognisedAfterItsNeighboursChange(String debug) throws IOException {
    List<String> known = keys(debug, LEAK);

    assertThat(keys(debug, "||give(take());|" + LEAK + "|draw(a);").get(0)).isEqualTo(known.get(0));
    assertThat(keys(debug, "Object b = take();|give(b);|" + LEAK)).containsAnyElementsOf(known);
    assertThat(keys(debug, "Object a = take();|draw(a);|give(a);|@give(a);|give(take());"))
        .containsAnyElementsOf(keys(debug, "Object a = take();|give(a);|@give(a);"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-g", "-g:lines"})
  void anotherLineInItsPlaceIsNotTakenForIt(String debug) throws IOException {
    List<String> known = keys(debug, LEAK);

    assertThat(keys(debug, "@take();|Object a = take();|give(a);"))
        .doesNotContainAnyElementsOf(known);
    assertThat(keys(debug, "@Object b = take();|Object a = take();|give(a);"))
        .doesNotContainAnyElementsOf(known);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "Object a = take();|draw(a);~Object b = take();|give(b);",
        "give(take());~draw(take());",
        "draw(hit ? take() : 1);~draw(hit ? take() : 2);",
        "if (hit) {|draw(take());|}~if (!hit) {|draw(take());|}"
      })
  void aKeyFollowsItsLineThroughASwap(String pair) throws IOException {
    String first = pair.substring(0, pair.indexOf('~'));
    String second = pair.substring(pair.indexOf('~') + 1);
    List<String> known = keys("-g:lines", mark(first) + '|' + second);

    assertThat(keys("-g:lines", second + '|' + mark(first))).isEqualTo(known);
    assertThat(keys("-g:lines", mark(second) + '|' + first)).doesNotContainAnyElementsOf(known);
  }

  @Test
  void identicalLinesDifferByTheirSwitchCaseOrElseByTheirOrder() throws IOException {
    assertThat(keys("-g", "switch (n) {|case 1:|@take();|break;|case 2:|take();|}"))
        .isEqualTo(keys("-g", "switch (n) {|case 2:|take();|break;|case 1:|@take();|}"));
    assertThat(Collections.disjoint(keys("-g", "@take();|take();"), keys("-g", "take();|@take();")))
        .isTrue();
  }

  private static String mark(String code) {
    return code.replaceFirst("take", "@take");
  }

  private List<String> keys(String debug, String body) throws IOException {
    String source =
        "abstract class World { abstract Object take(); abstract void give(Object o);"
            + " abstract void draw(Object o); void step(boolean hit, int n) {\n"
            + body.replace('|', '\n')
            + "\n}}";
    int line = (int) source.substring(0, source.indexOf('@') + 1).lines().count();
    Path file = Files.writeString(folder.resolve("World.java"), source.replace("@", ""));
    ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
    assertThat(javac.run(System.out, System.err, debug, "-proc:none", "-cp", ".", file.toString()))
        .isZero();
    byte[] classFile = Files.readAllBytes(folder.resolve("World.class"));
    List<String> keys = new LineKeys(classFile, "step").of("step", line);
    assertThat(keys).isNotEmpty();
    return keys;
  }
}
