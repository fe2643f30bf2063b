package dev.lifeguard.e2e.safety;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.safety.LateSettings;
import com.example.safety.NoPools;
import com.example.safety.Sandboxed;
import com.example.safety.Skirmish;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Jdk;
import dev.lifeguard.e2e.Report;
import dev.lifeguard.e2e.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The game can set up the JDK under the agent as it can without. */
class JdkSettingsIT {
  private static final String LOG_INITIALISATION = "-Xlog:class+init=info:file=init.log";

  /** A class with a static initialiser. The JVM adds "(no method)" to the name of any other. */
  private static final Pattern INITIALISED = Pattern.compile("Initializing '([^']+)' ");

  /**
   * The classes that the agent may initialise early. Before you add one, read its static
   * initialiser: it must not read a system property that a game would set.
   */
  private static final Pattern HARMLESS =
      Pattern.compile(
          String.join(
              "|",
              "(dev|java)/lifeguard/.*",
              ".*\\$Proxy\\d+",
              "java/io/((ByteArray|Data)(In|Out)putStream|BufferedReader)",
              "java/lang/[^/]+",
              "java/lang/(annotation|classfile|constant|invoke|module|ref|reflect|runtime)/.*",
              "java/net/URL(ClassLoader|Connection)",
              "java/nio/([^/]+|charset/.*|file/[^/]+|file/attribute/.*)",
              "java/security/AccessController",
              "java/util/(?!Locale|TimeZone|Currency|Calendar|ResourceBundle)[^/]+",
              "java/util/concurrent/(?!ForkJoin|CompletableFuture).*",
              "java/util/(regex|stream|zip)/.*",
              "jdk/internal/(classfile|constant|jimage|math|module|org|reflect|util|vm)/.*",
              "sun/(instrument|invoke|nio/cs|reflect)/.*",
              "sun/net/(ProgressMonitor|www/URLConnection|www/protocol/(file|jar)/.*)"));

  @ParameterizedTest
  @ValueSource(ints = {17, 25})
  void settingsMadeAfterTheFirstUseOfAPoolTakeEffect(int java) throws IOException {
    Run bare = lateSettings(java).withoutAgent().run().succeeded();
    Run watched = lateSettings(java).run().succeeded();

    assertThat(watched.stdout())
        .isEqualTo(bare.stdout())
        .contains("security: chosen", "Asia/Tokyo", "IPv4 only", "sorted");
    assertThat(watched.stderr()).contains("1,001 acquires. Recording: ", "Found 1 error:");
    assertThat(Checks.notes(watched.report())).noneMatch(note -> note.contains("This JDK lacks"));
    Set<String> onlyWatched = initialisedClasses(watched);
    onlyWatched.removeAll(initialisedClasses(bare));
    assertThat(onlyWatched).isNotEmpty().filteredOn(HARMLESS.asMatchPredicate().negate()).isEmpty();
  }

  @Test
  void aProgramWithNothingToWatchSaysThatTheFileIsNotItsOwn() {
    Run run = Game.of(NoPools.class).file("old.jfr", "earlier").options("file=old.jfr").run();

    assertThat(run.stderr()).contains("nothing was recorded. old.jfr is from another run.");
    assertThat(run.folder().resolve("old.jfr")).hasContent("earlier");
  }

  @Test
  void aProgramWithNothingToWatchNeverStartsJfr() throws IOException {
    Run run = Game.of(NoPools.class).flags(LOG_INITIALISATION).run().succeeded();

    assertThat(run.stderr()).isEqualTo("[lifeguard] No pool was seen, so nothing was recorded.\n");
    assertThat(run.folder()).isDirectoryNotContaining("glob:**.jfr");
    assertThat(initialisedClasses(run)).isNotEmpty().noneMatch(name -> name.startsWith("jdk/jfr/"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"level=standard", "level=strict,quarantine=true"})
  void aGameThatInstallsASecurityManagerIsWatched(String level) {
    Run run = Game.of(Sandboxed.class).on(Jdk.olderThan(18)).options(level).run().succeeded();

    assertThat(run.stdout()).isEqualTo("played\n");
    assertThat(Checks.notOurs(run)).allMatch(line -> line.startsWith("WARNING: "));
    assertThat(Checks.messages(run)).singleElement().asString().contains("acquires. Recording");
    Checks.hasSkirmishes(run.report(), 1);
  }

  @Test
  void aMissingPartOfTheJdkIsNamedInANote() throws IOException {
    Path source =
        Javac.source("VMSupport.java", "package jdk.internal.vm; public class VMSupport {}");
    Path patch = Javac.compile("--patch-module", "java.base=" + source.getParent(), source);

    Report report =
        Checks.playedAndWatched(
            Game.of(Skirmish.class).flags("--patch-module=java.base=" + patch).run());

    assertThat(Checks.notes(report))
        .filteredOn(note -> note.startsWith("This JDK lacks"))
        .singleElement()
        .asString()
        .contains("VMSupport#getAgentProperties()", "attach");
  }

  private static Game lateSettings(int java) {
    return Game.of(LateSettings.class)
        .on(Jdk.atLeast(java))
        .flags(LOG_INITIALISATION)
        // JFR's own sorts then get the JDK's sort compiled, as they otherwise do now and then.
        .flags(
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=CompileThresholdScaling,java.util.Arrays::sort,0.01")
        .file("game.security", "game.setting=chosen")
        .file("pools.yaml", "pools: [{class: com.example.Absent, acquire: take, release: give}]")
        .options("pools=pools.yaml", "level=strict");
  }

  /** Those up to the marker, if the program has one. */
  private static Set<String> initialisedClasses(Run run) throws IOException {
    String marker = LateSettings.Marker.class.getName().replace('.', '/');
    Set<String> names = new TreeSet<>();
    Matcher found = INITIALISED.matcher(Files.readString(run.folder().resolve("init.log")));
    while (found.find() && !found.group(1).equals(marker)) {
      names.add(found.group(1));
    }
    return names;
  }
}
