package dev.lifeguard.fishing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class MainTest {
  private record Result(int exitCode, List<String> out, List<String> err) {}

  @Test
  void theSeedAloneDecidesTheOutput() {
    Result first = run("--headless --frames 2000 --seed 5");

    assertThat(run("--seed 5 --frames 2000 --headless")).isEqualTo(first);
    assertThat(run("--headless --frames 2000 --seed 6")).isNotEqualTo(first);
    assertThat(first.err()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "NONE")
  void everyFaultIsInTheHelpAndRunsToTheEnd(Fault fault) {
    Result result = run("--headless --frames 1500 --fault " + fault.kind());

    assertThat(result.exitCode()).isZero();
    assertThat(result.out().get(0)).startsWith("1500 frames: ");
    assertThat(result.err()).hasSizeLessThanOrEqualTo(1);
    assertThat(run("--headless --frames 1500 --fault " + fault.kind()).out())
        .isEqualTo(result.out());
    assertThat(run("--help").out()).anyMatch(line -> line.contains(fault.kind()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          --fast                    | unknown option '--fast'
          --frames                  | --frames needs a value
          --frames ten              | --frames needs a whole number, not 'ten'
          --frames -1               | --frames must be 0 or more
          --seed 1.5                | --seed needs a whole number
          --fault leek              | unknown fault 'leek'; choose from none, leak,
          --memory                  | --memory needs --headless
          --no-pooling --fault leak | --fault needs the pools
          """)
  void aBadCommandLineGetsOneMessageAndExitCode2(String args, String message) {
    Result result = run(args);

    assertThat(result.exitCode()).isEqualTo(2);
    assertThat(result.out()).isEmpty();
    assertThat(result.err()).singleElement().asString().startsWith("fishing: " + message);
  }

  @Test
  void withoutADisplayItSuggestsHeadless() throws IOException, InterruptedException {
    Process game =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.awt.headless=true",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName())
            .start();

    assertThat(new String(game.getErrorStream().readAllBytes(), UTF_8))
        .contains("fishing: there is no display for the window; run with --headless");
    assertThat(game.waitFor()).isEqualTo(2);
  }

  private static Result run(String args) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    int exitCode =
        Main.run(
            args.split(" "), new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));
    return new Result(
        exitCode, out.toString(UTF_8).lines().toList(), err.toString(UTF_8).lines().toList());
  }
}
