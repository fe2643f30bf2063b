package dev.lifeguard.e2e.junit;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.example.kit.RunTests;
import com.google.gson.Gson;
import com.google.gson.reflect.TypeToken;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Line;
import dev.lifeguard.e2e.Run;
import dev.lifeguard.e2e.safety.Javac;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The results of some sample tests, run in a fresh JVM. The samples are compiled here, because the
 * agent's jar must not be on the class path of the other programs.
 */
record SampleTests(Run run, Map<String, String> traces) {
  private static final Path SOURCES = Build.TEST_RESOURCES.resolve("junit");
  private static final List<Path> CLASS_PATH = compile();

  /** A JVM with the agent's jar as a mere dependency, unless the caller adds a flag. */
  static Game jvm(String... classes) {
    return Game.of(RunTests.class.getName(), CLASS_PATH)
        .withoutAgent()
        .flags("-XX:TieredStopAtLevel=1")
        .args(Stream.of(classes).map(name -> "com.example.checked." + name).toArray(String[]::new));
  }

  static SampleTests of(Game jvm) {
    Run run = jvm.run().succeeded();
    return new SampleTests(
        run, new Gson().fromJson(run.stdout(), new TypeToken<Map<String, String>>() {}));
  }

  /** A marked line of a sample, as a failure prints it. */
  static String line(String sample, String marker) {
    return "(" + Line.marked(SOURCES.resolve(sample + ".java"), marker) + ")";
  }

  void passed(String... tests) {
    for (String test : tests) {
      assertThat(traces.get(test)).as(test).isEmpty();
    }
  }

  /** What the test threw, with its stack. */
  String failure(String test) {
    assertThat(traces.get(test))
        .as("the failure of %s, after:%n%s", test, run.stderr())
        .isNotEmpty();
    return traces.get(test);
  }

  private static List<Path> compile() {
    List<Path> classPath = new ArrayList<>(Build.testClassPath());
    classPath.add(Build.AGENT);
    List<Object> arguments = new ArrayList<>(List.of("-g", "-proc:none", "-cp"));
    arguments.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
    arguments.addAll(List.of(SOURCES.toFile().listFiles()));
    classPath.add(0, Javac.compile(arguments.toArray()));
    return classPath;
  }
}
