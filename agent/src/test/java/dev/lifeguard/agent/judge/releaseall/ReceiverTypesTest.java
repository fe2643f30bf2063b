package dev.lifeguard.agent.judge.releaseall;

import static org.assertj.core.api.Assertions.assertThat;

import com.badlogic.gdx.utils.Pool;
import dev.lifeguard.agent.catalog.ClassFileSource;
import dev.lifeguard.agent.weave.Fixtures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class ReceiverTypesTest {
  private static final String SOURCE =
      """
      import com.badlogic.gdx.utils.*;
      class Bullet {}
      class Spark {}
      class Base { Pool<Spark> inherited; }
      class World<T> extends Base {
        static Pool<Bullet> shared;
        Pool<Bullet> bullets;
        Pool<T> generic;
        Pool<?>[] all;
        Pool<Spark> sparks(Array<Bullet> unrelated) { return inherited; }
        void end(Pool<Spark> given, boolean either) { %s; }
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          shared                                                     | Bullet
          bullets                                                    | Bullet
          inherited                                                  | Spark
          given                                                      | Spark
          sparks(null)                                               | Spark
          { Pool<Spark> a = given; a.fill(1); } Pool<Bullet> b = null; b | Bullet
          generic                                                    | java.lang.Object
          all[0]                                                     | java.lang.Object
          (either ? given : bullets)                                 | java.lang.Object
          """)
  void theReceiversDeclarationNamesThePooledClass(
      String receiver, String pooled, @TempDir Path folder) throws IOException {
    Fixtures game = new Fixtures(folder, SOURCE.formatted(receiver + ".clear()"));
    MethodNode end = Fixtures.method(game.reader("World"), "end");
    MethodInsnNode clear =
        Arrays.stream(end.instructions.toArray())
            .filter(MethodInsnNode.class::isInstance)
            .map(MethodInsnNode.class::cast)
            .filter(call -> call.name.equals("clear"))
            .findAny()
            .orElseThrow();

    assertThat(
            new ReceiverTypes(end, ClassFileSource.of(game.loader)::parse)
                .pooledTypeOf(clear, clear.owner))
        .isEqualTo(pooled);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Runnable end = bullets::clear                              | Bullet
          Runnable end = given::clear                                | Spark
          Runnable end = sparks(null)::clear                         | Spark
          Runnable end = (either ? given : bullets)::clear           | java.lang.Object
          java.util.Objects.equals(given, (java.util.function.Consumer<Pool<?>>) Pool::clear) | java.lang.Object
          """)
  void onlyABoundMethodReferenceNamesThePooledClass(
      String statement, String pooled, @TempDir Path folder) throws IOException {
    Fixtures game = new Fixtures(folder, SOURCE.formatted(statement));
    MethodNode end = Fixtures.method(game.reader("World"), "end");
    AbstractInsnNode reference =
        Arrays.stream(end.instructions.toArray())
            .filter(InvokeDynamicInsnNode.class::isInstance)
            .findAny()
            .orElseThrow();

    assertThat(
            new ReceiverTypes(end, ClassFileSource.of(game.loader)::parse)
                .pooledTypeOf(reference, Type.getInternalName(Pool.class)))
        .isEqualTo(pooled);
  }
}
