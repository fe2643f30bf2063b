package dev.lifeguard.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.example.handmade.Certain;
import com.example.handmade.Doubtful;
import com.example.handmade.Shapes;
import dev.lifeguard.e2e.Report.Finding;
import dev.lifeguard.e2e.Report.Pool;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What holds for every shape of hand-written pool, however the agent came to know of it. */
class HandWrittenPoolsIT {
  static final Path POOLS_FILE = Build.TEST_RESOURCES.resolve("handmade/pools.yaml");

  private static final long ACQUIRES = (long) Shapes.FRAMES * Shapes.EACH_FRAME;
  private static final long LEAKS = Shapes.FRAMES / Shapes.FRAMES_FOR_EACH_LEAK;
  private static final Map<String, Report> PLAYED = new HashMap<>();

  enum Known {
    DISCOVERED,
    DESCRIBED,
    BY_THE_DISCOVER_COMMAND
  }

  enum Shape {
    FREE_LIST(Certain.Plain.class, true),
    GUARDED(Certain.Guarded.class, false),
    ACTIVE_AND_FREE(Certain.Listed.class, true),
    ONLY_BULK(Certain.Batched.class, false),
    FIRST_KEY(Certain.Pipe.class, true),
    SECOND_KEY(Certain.MovingPipe.class, true),
    MAP_OF_LISTS(Certain.Mapped.class, true),
    DELEGATING(Certain.Delegating.class, true),
    OWN_POOL(Certain.OwnPool.class, true),
    LINKED(Certain.Linked.class, true),
    ARRAY(Certain.Indexed.class, true),
    PREFILLED(Doubtful.Fixed.class, true),
    KILL_METHOD(Doubtful.Killed.class, false),
    IDLE_FLAG(Doubtful.Flagged.class, false),
    THREAD_LOCAL(Doubtful.Scratch.class, true);

    final Class<?> type;
    final boolean mindsRepeats;

    Shape(Class<?> type, boolean mindsRepeats) {
      this.type = type;
      this.mindsRepeats = mindsRepeats;
    }

    boolean isCertain() {
      return type.getNestHost() == Certain.class;
    }

    Line line(String step) {
      return Line.marked(Shapes.class, name().toLowerCase(Locale.ROOT) + "-" + step);
    }
  }

  static Stream<Arguments> watched() {
    return Stream.of(Known.values())
        .flatMap(
            known ->
                Stream.of(Shape.values())
                    .filter(shape -> shape.isCertain() || known == Known.DESCRIBED)
                    .map(shape -> Arguments.of(known, shape)));
  }

  @ParameterizedTest
  @MethodSource("watched")
  void aHealthyUseIsCountedExactlyAndComesOutClean(Known known, Shape shape) {
    Report report = play(known, "healthy").about(shape.type);

    assertThat(report.onlyPool())
        .extracting(Pool::acquires, Pool::releases, Pool::created, Pool::inUse, Pool::peakInUse)
        .containsExactly(
            ACQUIRES, ACQUIRES, (long) Shapes.EACH_FRAME, 0L, (long) Shapes.EACH_FRAME);
    assertThat(report.faults()).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("watched")
  void aLeakNamesTheAcquire(Known known, Shape shape) {
    Report report = play(known, "faulty").about(shape.type);

    assertThat(report.onlyPool().inUse()).isEqualTo(LEAKS);
    assertThat(report.faults()).hasSize(shape.mindsRepeats ? 2 : 1);
    assertThat(report.faults())
        .filteredOn(fault -> fault.kind().equals("leak"))
        .extracting(Finding::at)
        .containsExactly(shape.line("acquire"));
  }

  @ParameterizedTest
  @MethodSource("watched")
  void aDoubleReleaseNamesBothReleasesUnlessThePoolAllowsIt(Known known, Shape shape) {
    var found = play(known, "faulty").about(shape.type).findings("double-release");

    if (!shape.mindsRepeats) {
      assertThat(found).isEmpty();
      return;
    }
    // Only a description can say that the object's own method is a mere way to its pool.
    boolean inside = shape == Shape.DELEGATING && known != Known.DESCRIBED;
    Line own = Line.marked(Certain.class, "delegating-inside");
    assertThat(found)
        .singleElement()
        .extracting(Finding::at, Finding::releasedAt, Finding::acquiredAt, Finding::count)
        .containsExactly(
            inside ? own : shape.line("again"),
            inside ? own : shape.line("release"),
            shape.line("acquire"),
            1L);
  }

  @Test
  void aDoubtfulShapeIsNotWatchedWithoutADescription() {
    assertThat(play(Known.DISCOVERED, "faulty").pools())
        .extracting(Pool::type)
        .noneMatch(type -> type.startsWith(Doubtful.class.getName()));
  }

  private static Report play(Known known, String how) {
    return PLAYED.computeIfAbsent(known + how, unused -> game(known).args(how).report());
  }

  private static Game game(Known known) {
    Game game = Game.of(Shapes.class);
    return switch (known) {
      case DISCOVERED -> game;
      case DESCRIBED -> game.options("pools=" + POOLS_FILE);
      case BY_THE_DISCOVER_COMMAND -> {
        Path classes = Build.ROOT.resolve("sample-game/target/test-classes/com/example/handmade");
        String printed = Cli.run("discover", classes.toString()).succeeded().stdout();
        yield game.file("pools.yaml", printed).options("pools=pools.yaml");
      }
    };
  }
}
