package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.MethodNode;

/** Which methods are woven, which described method each stands for, and what its hook reports. */
class MatchingTest {
  private static final String SOURCE =
      """
      import java.util.*;
      class Shot { boolean alive; void retire() {} }
      interface Supply { Object take(); }
      class Shots<T> implements Supply {
        public T take() { return null; }
        void give(T shot) {}
        void giveAt(Shot owner, int lane, Shot shot) {}
        void giveMany(List<Shot> shots) {}
        void giveAll() {}
        static void giveCount(int count) {}
        int size() { return 0; }
      }
      class SpecialShots extends Shots<Shot> { @Override void give(Shot shot) {} }
      class Unrelated { Object take() { return null; } }
      class Caller {
        void fire(Shots<Shot> shots) { shots.take(); }
        int count(Shots<Shot> shots, Unrelated other) { other.take(); return shots.size(); }
      }
      class Killer { void kill(Shot shot) { shot.alive = false; } }
      class Painter { boolean shows(Shot shot) { return shot.alive; } }
      """;

  private static Fixtures game;

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    game =
        new Fixtures(
            folder,
            SOURCE,
            PoolDescription.of("Shots")
                .with(Role.ACQUIRE, "take")
                .with(Role.RELEASE, "give", "giveAt", "giveMany", "giveAll", "giveCount")
                .with(Role.RELEASE, "Shot#retire")
                .idleWhen(new IdleFlag("Shot", "alive", false))
                .build());
  }

  @Test
  void anOverrideWithNarrowerTypesMatchesTheGenericMethod() {
    assertThat(game.matcher.match("SpecialShots", "give", "(LShot;)V", false))
        .singleElement()
        .extracting(Match::role, Match::declarer, Match::certain)
        .containsExactly(Role.RELEASE, "Shots", true);
  }

  @Test
  void aCallThroughAnInterfaceMayReachThePoolButTheInterfaceIsNoPool() {
    String take = "()Ljava/lang/Object;";

    assertThat(game.matcher.match("Supply", "take", take, true))
        .extracting(Match::certain)
        .containsExactly(false);
    assertThat(game.matcher.match("Supply", "take", take, false)).isEmpty();
    assertThat(game.matcher.match("Unrelated", "take", take, true)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "Shots, take, ACQUIRE THIS -3",
    "Shots, give, RELEASE THIS 0",
    "Shots, giveAt, RELEASE THIS 2",
    "Shots, giveMany, RELEASE_EACH THIS 0",
    "Shots, giveAll, RELEASE_ALL THIS -4",
    "Shot, retire, RELEASE OF_OBJECT -2",
    "Shots, giveCount, none"
  })
  void aHookFollowsFromTheSignature(String owner, String name, String rolePoolAndSubject) {
    MethodNode method = Fixtures.method(game.reader(owner), name);
    List<Match> matches = game.matcher.match(owner, name, method.desc, false);
    Hook hook = Hook.of(matches.get(0), method, game.matcher, false, 0);

    assertThat(hook == null ? "none" : hook.role() + " " + hook.pool() + " " + hook.subject())
        .isEqualTo(rolePoolAndSubject);
  }

  @ParameterizedTest
  @CsvSource({
    "Caller, SITES, 1",
    "Killer, COUNTS, 1",
    "Shots, COUNTS, 8",
    "Painter, NONE, 0",
    "Unrelated, NONE, 0"
  })
  void onlyMethodsThatUseAPoolAreSelected(String name, WeavingNeed need, int methods) {
    ClassPrefilter.Selection selection =
        new ClassPrefilter(game.catalog.sites()).select(name, game.reader(name), game.matcher);

    assertThat(selection.need()).isEqualTo(need);
    assertThat(selection.methods()).hasSize(methods);
  }

  @Test
  void supertypesAreReadFromFilesAndAMissingOneEndsTheSearch() {
    ClassFiles files = game.matcher.files;

    assertThat(files.lineage("SpecialShots")).containsExactly("SpecialShots", "Shots");
    assertThat(files.isSubtype("SpecialShots", "Supply")).isTrue();
    assertThat(files.isSubtype("Absent", "Supply")).isFalse();
  }
}
