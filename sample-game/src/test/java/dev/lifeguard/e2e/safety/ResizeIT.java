package dev.lifeguard.e2e.safety;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.lifeguard.e2e.Build;
import dev.lifeguard.e2e.Game;
import dev.lifeguard.e2e.Report;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Pastes the code from each sizing remedy into the game, on each version of each library. */
class ResizeIT {
  private static final Pattern CODE = Pattern.compile("`([^`]+)`(?: (\\d+) times)?");

  /**
   * A pool of the wrong size. In {@code fixed}, {@code $1} and {@code $2} stand for the remedy's
   * pieces of code, and {@code repeat} for the loop that it asks for, if any. {@code play} is a
   * workload, {@code bursts} or {@code surge}, with an acquire and a release. {@code T} is the
   * type.
   */
  record Case(String type, String wrong, String fixed, String play) {}

  private static final String MAKE = " { protected T newObject() { return new T(); } };";
  private static final String OWN = "bursts(() -> p.obtain(), p::free)";
  private static final String POOLS = "bursts(() -> Pools.obtain(T.class), Pools::free)";
  private static final String FXGL = "com.almasb.fxgl.core.pool.";

  private static final Case GDX_POOL =
      new Case(
          "Own",
          "Pool<T> p = new Pool<>(4, 4)" + MAKE,
          "Pool<T> p = $1" + MAKE + " repeat p.$2;",
          OWN);
  private static final Case GDX_POOLS = new Case("Shared", "", "$1; repeat $2;", POOLS);
  private static final Case GDX_OWN_TYPE = new Case("Rectangle", "", "$1; repeat $2;", POOLS);
  private static final Case EFFECTS =
      new Case(
          "PooledEffect",
          "var p = new ParticleEffectPool(new ParticleEffect(), 4, 4);",
          "var effect = new ParticleEffect(); var p = $1;",
          OWN);
  private static final Case MANAGER =
      new Case(
          "Managed",
          "var m = new PoolManager(); m.addPool(T.class, T::new);",
          "var m = new PoolManager(); m.$1; m.$2;",
          "surge(() -> m.obtain(T.class), m::free, () -> {})");
  private static final Case ACTION =
      new Case(
          "DelayAction",
          "Runnable after = () -> {};",
          "Runnable after = () -> $1;",
          "surge(() -> Actions.delay(1), action -> action.setActor(null), after)");
  private static final Case ENTITY =
      new Case(
          "PooledEntity",
          "var e = new PooledEngine();",
          "int entityPoolMaxSize; $1; var e = new PooledEngine(10, entityPoolMaxSize, 10, 10);",
          "bursts(() -> { var it = e.createEntity(); e.addEntity(it); return it; }, e::removeEntity)");
  private static final Case COMPONENT =
      new Case(
          "Part",
          "var e = new PooledEngine(); var it = e.createEntity();",
          "int componentPoolMaxSize; $1; var e = new PooledEngine(1, 1, 1, componentPoolMaxSize);"
              + " var it = e.createEntity();",
          "bursts(() -> e.createComponent(T.class), part -> it.add(part).remove(T.class))");
  private static final String COMMONS_POOL =
      "var p = new GenericObjectPool<T>(new CommonsFactory<>(T::new)); p.setMaxTotal(-1);";
  private static final Case COMMONS =
      new Case(
          "Common",
          COMMONS_POOL,
          COMMONS_POOL + "p.$1; repeat p.$2;",
          "bursts(() -> p.borrowObject(), p::returnObject)");
  private static final String KEYED_POOL =
      "var p = new GenericKeyedObjectPool<>("
          + "new BaseKeyedPooledObjectFactory<String, T>() { public T create(String key) { return new T(); }"
          + " public PooledObject<T> wrap(T it) { return new DefaultPooledObject<>(it); } });"
          + " p.setMaxTotalPerKey(-1); var key = \"cod\";";
  private static final Case KEYED =
      new Case(
          "Keyed",
          KEYED_POOL,
          KEYED_POOL + "p.$1; p.$2;",
          "bursts(() -> p.borrowObject(key), it -> p.returnObject(key, it))");
  private static final Case POOL_CORE =
      new Case(
          "Core",
          "var p = new Generator<String, Void, T>(key -> new T(), (it, c) -> {}, PoolSettings.defaults().maxIdle(4));",
          "var p = new Generator<String, Void, T>(key -> new T(), (it, c) -> {}, $1);"
              + " int each = 200; var types = List.of(\"cod\"); p.$2;",
          "bursts(() -> p.acquire(\"cod\", null), p::release)");
  private static final Case SIMPLE = poolOfOneClass("Simple", "SimplePool");
  private static final Case CHECKED = poolOfOneClass("Checked", "CheckedPool");
  private static final Case FXGL_POOL =
      new Case(
          "Fx",
          "var p = new " + FXGL + "Pool<T>(4, 4)" + MAKE,
          "var p = " + FXGL + "$1" + MAKE + " repeat p.$2;",
          OWN);
  private static final Case FXGL_POOLS =
      new Case(
          "FxShared",
          "",
          "var pool = " + FXGL + "$1" + MAKE + FXGL + "$2;",
          "bursts(() -> " + FXGL + "Pools.obtain(T.class), " + FXGL + "Pools::free)");

  private static final String PROGRAM =
      """
      import com.badlogic.ashley.core.*;
      import com.badlogic.gdx.graphics.g2d.*;
      import com.badlogic.gdx.math.Rectangle;
      import com.badlogic.gdx.scenes.scene2d.actions.*;
      import com.badlogic.gdx.utils.*;
      import com.example.contract.CommonsFactory;
      import dev.lifeguard.pool.*;
      import java.util.ArrayList;
      import java.util.List;
      import java.util.concurrent.Callable;
      import java.util.function.Consumer;
      import org.apache.commons.pool2.*;
      import org.apache.commons.pool2.impl.*;

      public class Sizes {
        public static class Own {}
        public static class Shared {}
        public static class Managed {}
        public static class Common {}
        public static class Keyed {}
        public static class Fx {}
        public static class FxShared {}
        public static class Kryo {}
        public static class Kryo5 {}
        public static class Simple {}
        public static class Checked extends Pooled.Unkeyed {}
        public static class Part implements Component {}
        public static class Core extends Pooled<String> { Core() { super("cod"); } }

        static final List<Object> POOLS = new ArrayList<>();

        static <E> void play(int times, int size, Callable<E> acquire, Consumer<E> release)
            throws Exception {
          POOLS.add(release);
          for (int i = 0; i < times; i++) {
            List<E> held = new ArrayList<>();
            while (held.size() < size) held.add(acquire.call());
            held.forEach(release);
          }
        }

        static <E> void bursts(Callable<E> acquire, Consumer<E> release) throws Exception {
          play(10, 200, acquire, release);
        }

        static <E> void surge(Callable<E> acquire, Consumer<E> release, Runnable after)
            throws Exception {
          play(1, 400, acquire, release);
          after.run();
          play(1000, 5, acquire, release);
        }

        public static void main(String[] args) throws Exception {
      CASES
        }
      }
      """;

  static Stream<Object[]> versions() {
    return Stream.of(
        row("gdx-1.9.10 ashley-1.7.0 commons-pool2-2.6.2", ENTITY, COMPONENT, COMMONS, KEYED),
        row("gdx-1.10.0 ashley-1.7.2", ENTITY, COMPONENT),
        row(
            "gdx-1.13.1",
            ENTITY,
            COMPONENT,
            COMMONS,
            KEYED,
            POOL_CORE,
            SIMPLE,
            CHECKED,
            FXGL_POOL,
            FXGL_POOLS,
            kryo("Kryo", "com.esotericsoftware.kryo.util."),
            kryo("Kryo5", "com.esotericsoftware.kryo.kryo5.util.")),
        row("gdx-1.13.5"),
        row("gdx-1.14.2", MANAGER, ACTION));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("versions")
  void followingTheRemedyCuresThePool(String libraries, List<Case> cases) throws IOException {
    Report before = play(libraries, cases, Case::wrong);
    assertThat(before.faults()).isEmpty();

    Report after = play(libraries, cases, each -> follow(each, remedy(before, each)));

    assertThat(after.findings()).isEmpty();
    assertThat(acquires(after)).isEqualTo(acquires(before));
  }

  private static Object[] row(String libraries, Case... more) {
    List<Case> cases = new ArrayList<>(List.of(GDX_POOL, GDX_POOLS, GDX_OWN_TYPE, EFFECTS));
    cases.addAll(List.of(more));
    return new Object[] {libraries, cases};
  }

  private static Case poolOfOneClass(String type, String pool) {
    String make = "var p = new " + pool + "<T>(T::new, ";
    return new Case(
        type,
        make + "PoolSettings.defaults().maxIdle(4));",
        make + "$1); p.$2;",
        "bursts(() -> p.acquire(), p::release)");
  }

  private static Case kryo(String type, String prefix) {
    String make = MAKE.replace("newObject", "create");
    return new Case(
        type,
        "var p = new " + prefix + "Pool<T>(false, false, 4)" + make,
        "boolean threadSafe = false, softReferences = false; var p = "
            + prefix
            + "$1"
            + make
            + " repeat p.$2;",
        // Kryo drops objects unseen, so they are counted only once they have been collected.
        OWN + "; System.gc(); Thread.sleep(300); " + OWN);
  }

  private static String remedy(Report report, Case scenario) {
    for (JsonElement element : report.json().getAsJsonArray("findings")) {
      JsonObject finding = element.getAsJsonObject();
      if (finding.get("type").getAsString().matches(".*[.$]" + scenario.type())) {
        return finding.get("remedy").getAsString();
      }
    }
    throw new AssertionError("No finding for " + scenario.type() + " in " + report.pools());
  }

  private static String follow(Case scenario, String remedy) {
    String code = scenario.fixed();
    String loop = "";
    Matcher piece = CODE.matcher(remedy);
    for (int i = 1; piece.find(); i++) {
      assertThat(code).as(remedy).contains("$" + i);
      code = code.replace("$" + i, piece.group(1));
      loop = piece.group(2) == null ? loop : "for (int i = 0; i < " + piece.group(2) + "; i++)";
    }
    // One file cannot import each library's Pool, so a case puts the package before the piece.
    return code.replace("repeat", loop).replaceAll("([\\w.]+\\.)new Pool<>", "new $1Pool<T>");
  }

  private static Report play(String libraries, List<Case> cases, Function<Case, String> setUp)
      throws IOException {
    List<Path> classPath = new ArrayList<>();
    Stream.of(libraries.split(" ")).map(Build::library).forEach(classPath::add);
    classPath.addAll(Build.testClassPath());
    String blocks =
        cases.stream()
            .map(
                each ->
                    ("{ " + setUp.apply(each) + '\n' + each.play() + "; }\n")
                        .replaceAll("\\bT\\b", each.type()))
            .collect(joining());
    Path source = Javac.source("Sizes.java", PROGRAM.replace("CASES", blocks));
    String path = classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    classPath.add(0, Javac.compile("-proc:none", "-cp", path, source));
    return Game.of("Sizes", classPath).flags("-XX:TieredStopAtLevel=1").report();
  }

  private static long acquires(Report report) {
    return report.pools().stream().mapToLong(Report.Pool::acquires).sum();
  }
}
