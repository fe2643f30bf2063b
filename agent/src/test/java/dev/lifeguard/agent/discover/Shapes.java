package dev.lifeguard.agent.discover;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.tools.ToolProvider;

/** The sources in the {@code shapes} resources. Tests compile them, to choose the Java version. */
public final class Shapes {
  private Shapes() {}

  public static void compile(int release, Path into) throws IOException, URISyntaxException {
    try (Stream<Path> sources = Files.list(Path.of(Shapes.class.getResource("/shapes").toURI()))) {
      Stream<String> options =
          Stream.of("--release", "" + release, "-proc:none", "-Xlint:-options", "-d", "" + into);
      String[] arguments =
          Stream.concat(options, sources.map(Path::toString)).toArray(String[]::new);
      assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    }
  }
}
