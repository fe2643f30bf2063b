package dev.lifeguard.agent.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;

class LayersTest {
  private static final Path LEDGER = Path.of("src/main/java/dev/lifeguard/agent/ledger");

  /** From the bottom up. The empty name is the ledger's own package. */
  static final List<String> LAYERS =
      List.of("base", "objects", "threads", "counters", "calls", "", "references");

  /** A package of ours that is named in an import or in code, and the first letter of a class. */
  private static final Pattern REFERENCE = Pattern.compile("dev\\.lifeguard\\.([a-z.]+)\\.[A-Z]");

  @ParameterizedTest
  @FieldSource("LAYERS")
  void aLayerUsesNothingOfOursButTheLayersBelowIt(String layer) throws IOException {
    List<String> allowed =
        LAYERS.subList(0, LAYERS.indexOf(layer) + 1).stream()
            .map(name -> name.isEmpty() ? "agent.ledger" : "agent.ledger." + name)
            .toList();
    try (Stream<Path> files = Files.list(LEDGER.resolve(layer))) {
      List<Path> sources = files.filter(Files::isRegularFile).toList();
      assertThat(sources).isNotEmpty();
      for (Path source : sources) {
        assertThat(
                REFERENCE.matcher(Files.readString(source)).results().map(found -> found.group(1)))
            .as("packages that %s uses", source)
            .isSubsetOf(allowed);
      }
    }
  }
}
