package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatNoException;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The code that weaving adds. The end-to-end tests run it. */
class ClassWeavingTest {
  private static final String SOURCE =
      """
      class Shots {
        Object take() { return null; }
        void give(Object shot) {}
        void giveLater(Object shot) { give(shot); }
      }
      class Base { Base(Object held) {} }
      class Gun extends Base {
        Gun(Shots shots, long wide) { super(wide > 0 ? shots.take() : null); shots.take(); }
        void fire(Shots shots) {
          Object shot = shots.take();
          shots.give(shot);
        }
        int guarded(Shots shots, double wide) {
          try {
            synchronized (this) { return new Base(shots.take()).hashCode(); }
          } catch (IllegalStateException e) { return (int) wide; } finally { shots.give(this); }
        }
        Base spilled(Shots shots, int kind) {
          return new Base(switch (kind) {
            default -> { try { yield shots.take(); } catch (Error e) { yield null; } }
          });
        }
        void idle() {}
      }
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
                .with(Role.RELEASE, "give")
                .with(Role.FACADE, "giveLater")
                .build());
  }

  /** Its thread keeps quiet about a failure, which would only make the start slower. */
  @Test
  void theAdviceCanBePreparedAhead() {
    assertThatNoException().isThrownBy(AdviceApplier::prepare);
  }

  @Test
  void eachCallPassesItsOwnLineAndSharesOneHandlerThatClearsIt() {
    MethodNode fire = Fixtures.method(new ClassReader(woven("Gun")), "fire");
    List<String> sites = new ArrayList<>();
    for (AbstractInsnNode instruction : fire.instructions) {
      if (instruction instanceof IntInsnNode id) {
        sites.add(Objects.requireNonNull(game.catalog.sites().get(id.operand)).brief());
      }
    }

    assertThat(sites).containsExactly("Gun.fire(Source.java:10)", "Gun.fire(Source.java:11)");
    assertThat(calls(fire))
        .containsExactly("Hooks.pass", "Shots.take", "Hooks.pass", "Shots.give", "Hooks.pass");
    assertThat(fire.tryCatchBlocks).hasSize(2);
  }

  @Test
  void aFacadePassesOnItsCallersSiteAndCountsNothing() {
    assertThat(calls(Fixtures.method(new ClassReader(woven("Shots")), "giveLater")))
        .containsExactly("Hooks.take", "Hooks.pass", "Shots.give", "Hooks.pass");
  }

  @Test
  void aReleaseIsCountedBeforeItsCodeRunsAndAnAcquireAfter() {
    ClassReader shots = new ClassReader(woven("Shots"));

    assertThat(calls(Fixtures.method(shots, "give"))).startsWith("Hooks.releasing");
    assertThat(calls(Fixtures.method(shots, "take")))
        .containsSubsequence("Hooks.enter", "Hooks.acquired");
  }

  @Test
  void handlersVerifyInConstructorsAndUnderLocksAndOtherHandlers(@TempDir Path woven)
      throws Exception {
    Files.write(woven.resolve("Gun.class"), woven("Gun"));
    Files.write(woven.resolve("Shots.class"), woven("Shots"));
    Files.copy(game.folder.resolve("Base.class"), woven.resolve("Base.class"));
    try (var loader =
        new URLClassLoader(new URL[] {woven.toUri().toURL()}, getClass().getClassLoader())) {
      // Initialising a class verifies it.
      assertThat(Class.forName("Gun", true, loader).getDeclaredMethods()).hasSize(4);
      assertThat(Class.forName("Shots", true, loader).getDeclaredMethods()).hasSize(3);
    }
  }

  @Test
  void aMethodThatUsesNoPoolLeavesItsClassUnchanged() {
    assertThat(weaving("Gun").weave(Set.of("idle()V"))).isNull();
  }

  private static byte[] woven(String name) {
    ClassPrefilter prefilter = new ClassPrefilter(game.catalog.sites());
    Set<String> methods = prefilter.select(name, game.reader(name), game.matcher).methods();
    return Objects.requireNonNull(weaving(name).weave(methods));
  }

  private static ClassWeaving weaving(String name) {
    return new ClassWeaving(
        game.reader(name), game.matcher, game.catalog.sites(), game.catalog.notes());
  }

  private static List<String> calls(MethodNode method) {
    List<String> calls = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (instruction instanceof MethodInsnNode call) {
        calls.add(call.owner.substring(call.owner.lastIndexOf('/') + 1) + '.' + call.name);
      }
    }
    return calls;
  }
}
