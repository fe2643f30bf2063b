package dev.lifeguard.reports.html;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProseTest {
  /** Code is in braces, and terms in square brackets. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "a {Bullet} was [released] while [idle] in {Pool<Bullet> (World.java:31)}",
        "[Reset] {charged} here. {Bullet.charged} is set in {Bullet.<init>(Bullet.java:4)}.",
        "Also used at {World.java:3}, by {size()} of a {GlyphLayout}. Add {level=strict}.",
        "Bulletproof libGDX saves 1.5 kB, says 0.1.0. Add {-XX:+UseSerialGC}.",
        "[Lost] with them: 4 {Texture} ({Hud.java:8}).",
        "One [acquire], another acquire, a double-release."
      })
  void namesAreCodeAndEachTermIsMarkedOnce(String marked) {
    Prose prose = new Prose("Bullet", "Pool<Bullet> (World.java:31)", "charged", null);

    assertThat(show(prose.of(marked.replaceAll("[{}\\[\\]]", "")))).isEqualTo(marked);
  }

  @Test
  void backticksAreDroppedAndCodeKeepsItsCase() {
    assertThat(show(new Prose().sentence("call `fill(8)`."))).isEqualTo("Call {fill(8)}.");
    assertThat(show(new Prose("x").sentence("x was read"))).isEqualTo("{x} was read");
  }

  private static String show(List<Prose.Part> parts) {
    return parts.stream()
        .map(
            part ->
                part.code()
                    ? '{' + part.text() + '}'
                    : part.term() != null ? '[' + part.text() + ']' : part.text())
        .collect(Collectors.joining());
  }
}
