package dev.lifeguard.reports.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lifeguard.reports.live.AgentJar;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.spi.ToolProvider;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "discover",
    description =
        "Prints a pools file for the hand-written pools in a game. Runs none of its code.",
    footerHeading = "%nExamples:%n",
    footer = {
      "  java -jar lifeguard.jar discover game.jar > pools.yaml",
      "  java -jar lifeguard.jar discover core/build/classes libs"
    })
final class DiscoverCommand implements Callable<Integer> {
  /** The agent recognises pools as classes load, so its jar has the one copy of that logic. */
  private static final String TOOL = "dev.lifeguard.agent.discover.scan.DiscoverTool";

  @Parameters(
      paramLabel = "JAR_OR_FOLDER",
      arity = "1..*",
      description = "Jars, or folders with class files or jars.")
  private List<Path> inputs = List.of();

  @Override
  public Integer call() throws IOException, ReflectiveOperationException {
    URL[] agent = {AgentJar.unpack().toUri().toURL()};
    try (URLClassLoader loader = new URLClassLoader(agent, ClassLoader.getPlatformClassLoader())) {
      ToolProvider tool =
          loader.loadClass(TOOL).asSubclass(ToolProvider.class).getConstructor().newInstance();
      return tool.run(
          new PrintWriter(System.out, false, UTF_8),
          new PrintWriter(System.err, false, Charset.defaultCharset()),
          inputs.stream().map(Path::toString).toArray(String[]::new));
    }
  }
}
