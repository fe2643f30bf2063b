package dev.lifeguard.agent.describe.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.yaml.YamlFileException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PoolsFileTest {
  private static final String START = "pools:\n  - class: game.ShotPool\n    acquire: take\n";
  private static final String SMALLEST = START + "    release: giveBack\n";
  private static final String COUNTED =
      "referenceCounted:\n- class: game.ShotPool\n  acquire: new\n  release: drop\n";

  @TempDir Path folder;

  @Test
  void threeKeysDescribeAPool() throws Exception {
    assertThat(read(SMALLEST)).containsExactly(start().with(Role.RELEASE, "giveBack").build());
  }

  @Test
  void everyKeyIsReadAndWrittenBack() throws Exception {
    PoolDescription expected =
        start()
            .with(Role.RELEASE, "game.Shot#close()", Operation.THIS)
            .with(Role.RELEASE, "put(I[[JLgame/Shot;Ljava/lang/String;)", 2)
            .with(Role.RELEASE_EACH, "putAll")
            .with(Role.RELEASE_ALL, "reset")
            .with(Role.CREATE, "make")
            .with(Role.CLEAR, "dispose")
            .with(Role.FACADE, "game.Shots#spawn", "other.Fx#burst")
            .idleWhen(new IdleFlag("game.Shot", "alive", false))
            .idleField("free")
            .maxField("max")
            .pooling("game.Shot")
            .is(Trait.THREAD_SAFE, Trait.PER_THREAD, Trait.IGNORES_REPEATS, Trait.EXHAUSTIBLE)
            .withholdVerdicts("its description says countsOnly")
            .build();
    String rest =
        """
        release:
          - {method: Shot#close(), argument: this}
          - method: put(int, long[][], Shot, String)
            argument: 2
        releaseEach: putAll
        releaseAll: reset
        create: make
        clear: dispose
        facade: [Shots.spawn, other.Fx::burst]
        idleWhen: {field: Shot#alive, is: false}
        idle: free
        max: max
        type: Shot
        threadSafe: true
        perThread: yes
        ignoresRepeats: true
        refusesMisuse: false
        fixedSize: true
        countsOnly: true
        """;
    assertThat(read(START + rest.indent(4))).containsExactly(expected);

    PoolsFileWriter writer = new PoolsFileWriter();
    writer.startPools();
    writer.pool(expected);
    assertThat(read(String.join("\n", writer.lines()))).containsExactly(expected);
  }

  @Test
  void aPoolWithNoReleaseGetsCountsOnly() throws Exception {
    assertThat(read(START + "    release: []").get(0).withheld()).contains("no release");
  }

  @ParameterizedTest
  @CsvSource({
    "game.World.Shots, game.World$Shots",
    "game.World$Shots, game.World$Shots",
    "java.util.Map.Entry, java.util.Map$Entry",
    "Shots, Shots"
  })
  void aNestedClassMayBeWrittenWithADot(String written, String binary) throws Exception {
    assertThat(read(SMALLEST.replace("game.ShotPool", written)).get(0).poolClass())
        .isEqualTo(binary);
  }

  @Test
  void howTheFileWasSavedMakesNoDifference() throws Exception {
    List<PoolDescription> clean = read(SMALLEST);
    assertThat(read("\uFEFF" + SMALLEST.replace("\n", " \r\n\r\n"))).isEqualTo(clean);
    assertThat(read(("\uFEFF" + SMALLEST).getBytes(UTF_16LE))).isEqualTo(clean);
    assertThat(read("Version: 1\n" + SMALLEST.replace("acquire", "ACQUIRE"))).isEqualTo(clean);
  }

  static Stream<Arguments> mistakes() {
    return Stream.of(
        arguments(
            START + "    relase: put", "line 4: unknown key 'relase'. Did you mean 'release'?"),
        arguments(
            SMALLEST + "    keyed: flase", "line 5: unknown value 'flase'. Did you mean 'false'?"),
        arguments("pool:\n", "line 1: unknown key 'pool'. Did you mean 'pools'?"),
        arguments(COUNTED, "line 2: 'retain' is missing"),
        arguments(COUNTED + "  retain: []", "line 2: 'retain' must name at least one method"),
        arguments(
            COUNTED + "  retain: hold\n" + SMALLEST, "line 2: game.ShotPool is described twice"),
        arguments(START, "line 2: 'release' is missing"),
        arguments("pools:\n- class: A\n  release: put", "line 2: 'acquire' is missing"),
        arguments(START + "    release:\n", "line 4: 'release' needs one value, but has nothing"),
        arguments(START + "    release: a, b", "line 4: 'a, b' is not a Java name"),
        arguments(
            START + "    release: [put(int, Shot)]", "line 4: 'put(int' does not end with ')'"),
        arguments(START + "    release: take", "line 2: game.ShotPool#take is described twice"),
        arguments(
            START + "    release: {method: put(int), argument: 0}",
            "line 4: argument 0 is not an object"),
        arguments(SMALLEST + "    release: put", "line 5: 'release' is given twice"),
        arguments(SMALLEST + "    max: 30", "line 5: 'max' names the pool's field"),
        arguments(
            START + "    idleWhen: {field: alive, is: no}", "line 4: name the pooled class too"),
        arguments(
            SMALLEST.replace("ShotPool", "Pool<Shot>"),
            "line 2: 'game.Pool<Shot>' does not name a class"),
        arguments(START + "\trelease: put", "line 4: not valid YAML"),
        arguments("future: 1\nversion: 2", "line 2: this Lifeguard reads version 1, not '2'"),
        arguments("\"\\e[2J\\n\": 1", "line 1: unknown key '?[2J'"),
        arguments("# nothing", "the file is empty"),
        arguments("[".repeat(50_000), "nested far too deeply"),
        arguments("#".repeat(2_000_000), "larger than 1 MB"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("mistakes")
  void aMistakeGetsOneLineThatSaysWhereAndWhat(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(YamlFileException.class)
        .message()
        .contains("pools.yaml", message)
        .hasLineCount(1);
  }

  @Test
  void whatIsNoTextFileIsRefused() {
    assertThatThrownBy(() -> PoolsFile.read(folder.resolve("x")))
        .hasMessageEndingWith("no such file");
    assertThatThrownBy(() -> PoolsFile.read(folder)).hasMessageContaining("folder");
    assertThatThrownBy(() -> read("# \u00e9t\u00e9\n".getBytes(ISO_8859_1)))
        .hasMessageContaining("UTF-8");
  }

  private static PoolDescription.Builder start() {
    return PoolDescription.of("game.ShotPool").is(Trait.KEYED).with(Role.ACQUIRE, "take");
  }

  private List<PoolDescription> read(String text) throws Exception {
    return read(text.getBytes(UTF_8));
  }

  private List<PoolDescription> read(byte[] bytes) throws Exception {
    return PoolsFile.read(Files.write(folder.resolve("pools.yaml"), bytes));
  }
}
