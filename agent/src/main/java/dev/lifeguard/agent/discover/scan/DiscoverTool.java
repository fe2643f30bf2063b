package dev.lifeguard.agent.discover.scan;

import dev.lifeguard.agent.yaml.PlainText;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.spi.ToolProvider;

/**
 * Implements the {@code discover} command. The command line loads this from the agent's jar, by
 * name. It implements a JDK interface because the two share no other type.
 */
public final class DiscoverTool implements ToolProvider {
  private static final int BAD_INPUT = 2;

  @Override
  public String name() {
    return "discover";
  }

  @Override
  public int run(PrintWriter out, PrintWriter err, String... paths) {
    String reading = "";
    try (ClassIndex index = new ClassIndex()) {
      for (String path : paths) {
        reading = path;
        index.add(Path.of(path));
      }
      reading = String.join(", ", paths);
      if (index.names().isEmpty()) {
        String why =
            index.skipped().isEmpty()
                ? "Give the game's jar or compiled classes"
                : index.skipped().get(0);
        throw new IOException("no class file that can be read. " + why);
      }
      new IndexScan(index).poolsFile().forEach(out::println);
      return 0;
    } catch (IOException | UncheckedIOException e) {
      err.println(PlainText.of("lifeguard: " + reading + ": " + e.getMessage()));
      return BAD_INPUT;
    } finally {
      out.flush();
      err.flush();
    }
  }
}
