package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A line of source, as a report's site names it. */
public record Line(String file, int line) {

  /** The one line of a program's source whose closing comment holds {@code @marker}. */
  public static Line marked(Class<?> program, String marker) {
    String file = program.getNestHost().getName().replace('.', '/') + ".java";
    return marked(Build.TEST_SOURCES.resolve(file), marker);
  }

  /** Several lines whose markers share a prefix. */
  public static List<Line> allMarked(Class<?> program, String prefix, String... markers) {
    return Stream.of(markers).map(marker -> marked(program, prefix + marker)).toList();
  }

  public static Line marked(Path source, String marker) {
    Pattern comment = Pattern.compile("//.*@" + Pattern.quote(marker) + "(\\s|$)");
    List<String> lines = read(source);
    int[] found =
        IntStream.range(0, lines.size())
            .filter(i -> comment.matcher(lines.get(i)).find())
            .toArray();
    assertThat(found).as("lines marked @%s in %s", marker, source).hasSize(1);
    return new Line(source.getFileName().toString(), found[0] + 1);
  }

  private static List<String> read(Path source) {
    try {
      return Files.readAllLines(source);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return file + ":" + line;
  }
}
