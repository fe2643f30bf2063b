package dev.lifeguard.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class OptionsTest {
  private static final long PID = 4711;

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", " ", ","})
  void noneIsRequired(String text) throws Exception {
    assertThat(Options.parse(text, PID))
        .isEqualTo(
            new Options(
                Path.of("lifeguard-4711.jfr"),
                "standard",
                false,
                "sampled",
                null,
                null,
                List.of(),
                null,
                64 << 20));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file=a b.jfr,level=strict,maxsize=1536m",
        "maxsize=1610612736,level=strict,file=a b.jfr,",
        " file = a b.jfr , level = strict , maxsize = 1536 MB\r\n",
        "File=a b.jfr,LEVEL=Strict,maxSize=1.5G",
        "--file=a b.jfr,--level=strict,--max-size=1536MiB",
        "file=\"a b.jfr\",level='strict',max_size=1572864kb",
        "\"file=a b.jfr,level=strict,maxsize=1536m\""
      })
  void everySpellingMeansTheSame(String text) throws Exception {
    assertThat(Options.parse(text, PID))
        .isEqualTo(
            new Options(
                Path.of("a b.jfr"),
                "strict",
                false,
                "sampled",
                null,
                null,
                List.of(),
                null,
                1536L << 20));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a,,b.jfr | a,b.jfr",
        "one, two,three/a.jfr,level=strict | one, two,three/a.jfr",
        "a/b,c/d=e/f.jfr | a/b,c/d=e/f.jfr",
        "%p-100%%p.jfr | 4711-100%p.jfr",
        "profile=1.jfr | profile=1.jfr"
      })
  void aFileMayHaveAnyName(String typed, String meant) throws Exception {
    assertThat(Options.parse("file=" + typed, PID).file()).isEqualTo(Path.of(meant));
  }

  @ParameterizedTest
  @ValueSource(strings = {"com.a:b", "com.a;b;", "com.a.*,,b.", "'com/a b'"})
  void packagesMayBeWrittenInManyWays(String text) throws Exception {
    assertThat(Options.parse("packages=" + text, PID).packages()).containsExactly("com.a", "b");
  }

  @Test
  void aTildeIsTheHomeFolder() throws Exception {
    assertThat(Options.parse("pools=~/pools.yaml", PID).pools())
        .isEqualTo(Path.of(System.getProperty("user.home"), "pools.yaml"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "levle=strict | unknown option 'levle'. Did you mean 'level'?",
        "level=strikt | level must be standard or strict, not 'strikt'",
        "packages=com.*.game | packages must be names of packages",
        "level | option 'level' needs a value",
        "events=all,events=sampled | option 'events' is given twice",
        "quarantine=true | quarantine=true needs level=strict",
        "file=a.jfr;level=strict | separated by one comma",
        "file=a.jfr level=strict | separated by one comma",
        "file=a.jfr,,level=strict | separated by one comma",
        "maxsize=64 | maxsize must be a size of at least 1m",
        "maxsize=-2g | maxsize must be a size of at least 1m",
        "maxsize=lots | maxsize must be a size of at least 1m"
      })
  void aMistakeIsNamed(String text, String message) {
    assertThatThrownBy(() -> Options.parse(text, PID))
        .isInstanceOf(Options.InvalidOptionException.class)
        .hasMessageContaining(message);
  }

  @Test
  void onlyARecordingIsReplaced(@TempDir Path folder) throws Exception {
    Path jar = Files.writeString(folder.resolve("game.jar"), "PK and so on");
    Path earlier = Files.writeString(folder.resolve("last-run"), "FLR\0 and so on");

    assertThatThrownBy(() -> Options.parse("file=" + jar, PID))
        .hasMessageContaining("would replace a file that is not a recording");
    assertThat(Options.parse("file=" + earlier, PID).file()).isEqualTo(earlier);
  }
}
