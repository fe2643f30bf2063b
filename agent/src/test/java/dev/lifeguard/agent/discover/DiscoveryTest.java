package dev.lifeguard.agent.discover;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Trait;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.annotation.Annotation;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;

/** Each class in the {@code shapes} resources says in an annotation what must be made of it. */
class DiscoveryTest {
  @TempDir Path classes;

  @TestFactory
  List<DynamicTest> readsJava8WithItsAccessors() throws Exception {
    return checks(8);
  }

  @TestFactory
  List<DynamicTest> readsTheNewestJavaWithItsNests() throws Exception {
    return checks(Runtime.version().feature());
  }

  private List<DynamicTest> checks(int release) throws Exception {
    Shapes.compile(release, classes);
    ClassLoader loader = new URLClassLoader(new URL[] {classes.toUri().toURL()});
    ClassFileLookup files = this::read;
    List<DynamicTest> checks = new ArrayList<>();
    try (Stream<Path> all = Files.list(classes.resolve("shapes"))) {
      for (Path file : all.sorted().toList()) {
        ClassReader reader = new ClassReader(Files.readAllBytes(file));
        Class<?> shape = loader.loadClass(reader.getClassName().replace('/', '.'));
        for (Annotation expectation : shape.getAnnotations()) {
          if (!shape.isAnnotation()) {
            checks.add(dynamicTest(shape.getName(), () -> check(reader, files, expectation)));
          }
        }
      }
    }
    assertThat(checks).isNotEmpty();
    return checks;
  }

  private ClassReader read(String name) {
    try {
      Path file = classes.resolve(name + ".class");
      return Files.exists(file) ? new ClassReader(Files.readAllBytes(file)) : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void check(ClassReader reader, ClassFileLookup files, Annotation expectation)
      throws ReflectiveOperationException {
    var value = expectation.annotationType().getMethod("value");
    value.setAccessible(true);
    Object expected = value.invoke(expectation);
    List<String> found =
        Discovery.recognise(reader, files).stream().map(DiscoveryTest::text).toList();
    if (expected instanceof String[] pools) {
      assertThat(found).as(reader.getClassName()).containsExactly(pools);
    } else {
      assertThat(found).as(reader.getClassName()).isEmpty();
    }
    if (found.isEmpty()) {
      assertThat(PossiblePoolFinder.about(reader, files).stream().map(doubt -> text(doubt.pool())))
          .as(reader.getClassName())
          .isEqualTo(expected instanceof String doubt ? List.of(doubt) : List.of());
    }
  }

  private static String text(PoolDescription pool) {
    List<String> parts = new ArrayList<>();
    pool.operations().stream()
        .sorted(comparing(Operation::role).thenComparing(Operation::name))
        .forEach(operation -> parts.add(text(pool, operation)));
    pool.traits().stream()
        .filter(trait -> trait != Trait.KEYED && trait != Trait.DISCOVERED)
        .sorted()
        .forEach(trait -> parts.add(trait.name()));
    if (pool.idleWhen() != null) {
      var flag = pool.idleWhen();
      parts.add(
          "idle when %s#%s is %s".formatted(simple(flag.owner()), flag.field(), flag.value()));
    }
    if (pool.idleField() != null) {
      parts.add("idle " + pool.idleField());
    }
    if (pool.maxField() != null) {
      parts.add("max " + pool.maxField());
    }
    if (!pool.pooledTypes().isEmpty()) {
      parts.add(
          pool.pooledTypes().stream()
              .map(DiscoveryTest::simple)
              .sorted()
              .collect(joining(" ", "type ", "")));
    }
    if (pool.withheld() != null) {
      parts.add("withheld: " + pool.withheld());
    }
    return String.join(", ", parts);
  }

  private static String text(PoolDescription pool, Operation operation) {
    String subject =
        switch (operation.subject()) {
          case Operation.AUTO -> "";
          case Operation.THIS -> "@this";
          default -> "@" + operation.subject();
        };
    return operation.role().name().toLowerCase(Locale.ROOT)
        + " "
        + (operation.owner().equals(pool.poolClass()) ? "" : simple(operation.owner()) + "#")
        + operation.name()
        + subject;
  }

  private static String simple(String className) {
    return className.replaceFirst(".*[.$]", "");
  }
}
