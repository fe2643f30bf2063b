package dev.lifeguard.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.catalog.PoolCatalog;
import dev.lifeguard.agent.describe.PoolDescription;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import javax.tools.ToolProvider;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Classes compiled from a test's source, and a catalog and matcher that see them. */
public final class Fixtures {
  final Path folder;
  public final Catalog catalog = Catalog.withBuiltInLibraries();
  public final ClassLoader loader;
  final MethodMatcher matcher;

  public Fixtures(Path folder, String source, PoolDescription... pools) throws IOException {
    this.folder = folder;
    Path file = Files.writeString(folder.resolve("Source.java"), source);
    String[] arguments = {"-g", "-proc:none", "-d", folder.toString(), file.toString()};
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    loader = new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    catalog.pools().add(PoolCatalog.DESCRIBED, List.of(pools));
    matcher =
        new MethodMatcher(
            catalog.pools(), new ClassFiles(loader, catalog.pools(), (reader, files) -> {}));
    // Without the agent the JDK's internals are closed, so files must come from the loader itself.
    matcher.files.source.defined("Source");
  }

  public ClassReader reader(String name) {
    return Objects.requireNonNull(matcher.files.read(name), name);
  }

  public static MethodNode method(ClassReader reader, String name) {
    ClassNode type = new ClassNode();
    reader.accept(type, 0);
    return type.methods.stream().filter(method -> method.name.equals(name)).findAny().orElseThrow();
  }
}
