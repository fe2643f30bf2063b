package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.e2e.Build;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Compiles programs that the build cannot: with other flags, as a module, or from made-up text. */
public final class Javac {
  static final Path GDX = Build.library("gdx-1.13.1");

  private Javac() {}

  /** Returns the folder of the classes. */
  public static Path compile(Object... arguments) {
    Path classes = Build.newFolder("classes");
    List<String> all = new ArrayList<>(List.of("-d", classes.toString(), "-cp", GDX.toString()));
    for (Object argument : arguments) {
      all.add(argument.toString());
    }
    StringWriter errors = new StringWriter();
    PrintWriter out = new PrintWriter(errors);
    int status =
        ToolProvider.findFirst("javac").orElseThrow().run(out, out, all.toArray(String[]::new));
    assertThat(status).as("javac's status, after:%n%s", errors).isZero();
    return classes;
  }

  static Path source(Class<?> program) {
    return Build.TEST_SOURCES.resolve(program.getName().replace('.', '/') + ".java");
  }

  static Path source(String name, String text) throws IOException {
    return Files.writeString(Build.newFolder("source").resolve(name), text);
  }
}
