package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.contract.ArcDriver;
import com.example.contract.ArcLayoutDriver;
import com.example.contract.ArtemisDriver;
import com.example.contract.CommonsDriver;
import com.example.contract.Contract;
import com.example.contract.FxglDriver;
import com.example.contract.KeyedCommonsDriver;
import com.example.contract.KryoDriver;
import com.example.contract.KtxDriver;
import com.example.contract.NettyDriver;
import com.example.contract.OldKryoDriver;
import com.example.contract.OldNettyDriver;
import com.example.contract.PoolCoreDriver;
import com.example.contract.RelocatedKryoDriver;
import com.example.contract.SimplePoolDriver;
import com.example.contract.SoftCommonsDriver;
import com.example.contract.TempVarsDriver;
import com.example.contract.UnguardedNettyDriver;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for every library. Those that can share a class path play in one JVM. */
class LibraryContractIT {
  @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to the array.
  enum Jars {
    COMPILED(17),
    OTHER(17, "kryo-4.0.3", "commons-pool2-2.6.2", "netty-common-4.2.21.Final"),
    FXGL_21(21, "fxgl-core-21.1");

    final int jdk;
    final String[] libraries;

    Jars(int jdk, String... libraries) {
      this.jdk = jdk;
      this.libraries = libraries;
    }
  }

  enum Library {
    POOL_CORE(PoolCoreDriver.class, Jars.COMPILED, 1),
    SIMPLE_POOL(SimplePoolDriver.class, Jars.COMPILED, 1),
    KTX(KtxDriver.class, Jars.COMPILED, 1),
    ARTEMIS(ArtemisDriver.class, Jars.COMPILED, 1),
    ARC(ArcDriver.class, Jars.COMPILED, 1),
    ARC_LAYOUT(ArcLayoutDriver.class, Jars.COMPILED, 1),
    TEMP_VARS(TempVarsDriver.class, Jars.COMPILED, 4),
    FXGL_17(FxglDriver.class, Jars.COMPILED, 1),
    FXGL_21(FxglDriver.class, Jars.FXGL_21, 1),
    KRYO_4(OldKryoDriver.class, Jars.OTHER, 4),
    KRYO_5(KryoDriver.class, Jars.COMPILED, 4),
    KRYO_5_RELOCATED(RelocatedKryoDriver.class, Jars.COMPILED, 4),
    COMMONS_2_6(CommonsDriver.class, Jars.OTHER, 4),
    COMMONS_2_6_KEYED(KeyedCommonsDriver.class, Jars.OTHER, 4),
    COMMONS(CommonsDriver.class, Jars.COMPILED, 4),
    COMMONS_KEYED(KeyedCommonsDriver.class, Jars.COMPILED, 4),
    COMMONS_SOFT(SoftCommonsDriver.class, Jars.COMPILED, 4),
    NETTY_4_1(NettyDriver.class, Jars.COMPILED, 4),
    NETTY_4_1_UNGUARDED(UnguardedNettyDriver.class, Jars.COMPILED, 4),
    NETTY_4_1_DEPRECATED(OldNettyDriver.class, Jars.COMPILED, 4),
    NETTY_4_2(NettyDriver.class, Jars.OTHER, 4),
    NETTY_4_2_UNGUARDED(UnguardedNettyDriver.class, Jars.OTHER, 4),
    NETTY_4_2_DEPRECATED(OldNettyDriver.class, Jars.OTHER, 4);

    final Class<?> driver;
    final Jars jars;
    final int threads;

    Library(Class<?> driver, Jars jars, int threads) {
      this.driver = driver;
      this.jars = jars;
      this.threads = threads;
    }
  }

  private record Played(Run run, Report report) {}

  private static final Map<String, Played> PLAYED = new HashMap<>();

  @ParameterizedTest
  @EnumSource
  void aHealthyUseComesOutClean(Library library) {
    Report report = countedExactly(library, "healthy");

    assertThat(report.faults()).isEmpty();
    assertThat(report.findings("cross-thread")).isEmpty();
    assertThat(report.onlyPool().inUse()).isZero();
  }

  @ParameterizedTest
  @EnumSource
  void aLeakIsAtTheLineThatForgot(Library library) {
    Report report = countedExactly(library, "leak");
    // The systems of an artemis world can reach every entity, so the game never lets go of one.
    Finding leak =
        library == Library.ARTEMIS ? report.findings("growth").get(0) : report.onlyFault("leak");

    assertThat(leak.at()).isEqualTo(Line.marked(library.driver, "forget"));
  }

  @ParameterizedTest
  @EnumSource
  void aDoubleReleaseHasAllThreeLines(Library library) {
    Finding finding = countedExactly(library, "double-release").onlyFault("double-release");

    assertThat(finding.count()).isEqualTo(1);
    assertThat(finding.lines())
        .isEqualTo(Line.allMarked(library.driver, "", "again", "first", "acquire"));
  }

  @Test
  void aLibrarysOwnExceptionsStillReachTheGame() {
    assertThat(play(Jars.COMPILED, "leak").run.stderr())
        .contains("exhausted: " + TempVarsDriver.class.getName());
    assertThat(play(Jars.COMPILED, "double-release").run.stderr())
        .contains(
            "refused: " + TempVarsDriver.class.getName(),
            "refused: " + CommonsDriver.class.getName(),
            "refused: " + NettyDriver.class.getName());
  }

  /** The library's part of the report, once its counts have matched the program's own. */
  private static Report countedExactly(Library library, String scenario) {
    Played played = play(library.jars, scenario);
    String[] own =
        played
            .run
            .stdout()
            .lines()
            .filter(line -> line.startsWith(library.driver.getName() + " "))
            .findFirst()
            .orElseThrow()
            .split(" ", -1);
    Report report = played.report.about(own[1]);
    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::created)
        .containsExactly(Long.valueOf(own[2]), Long.valueOf(own[3]), Long.valueOf(own[4]));
    return report;
  }

  private static Played play(Jars jars, String scenario) {
    return PLAYED.computeIfAbsent(
        jars + " " + scenario,
        key -> {
          Game game =
              Game.of(Contract.class).on(Jdk.atLeast(jars.jdk)).with(jars.libraries).args(scenario);
          for (Library library : Library.values()) {
            if (library.jars == jars) {
              game.args(library.driver.getName() + ":" + library.threads);
            }
          }
          Run run = game.run().succeeded();
          return new Played(run, run.report());
        });
  }
}
