package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Reads a {@code pools} file. The format is in docs/describing-pools.md. */
public final class PoolsFile {
  private static final int MAX_BYTES = 1 << 20;

  private PoolsFile() {}

  public static List<PoolDescription> read(Path file) throws PoolsFileException {
    YamlValue root = new YamlValue(file, "the file", parse(file, bytes(file)));
    checkVersion(root);
    Map<String, YamlValue> lists =
        root.entries(List.of("pools", "disposables", "referenceCounted", "version"));
    if (!lists.containsKey("disposables") && !lists.containsKey("referenceCounted")) {
      PoolEntry.required(root, lists, "pools");
    }
    List<PoolDescription> descriptions = new ArrayList<>();
    Set<String> methods = new HashSet<>();
    for (YamlValue entry : items(lists.get("pools"))) {
      PoolDescription description = new PoolEntry(entry).read();
      checkDescribedOnce(entry, description, methods);
      descriptions.add(description);
    }
    for (YamlValue entry : items(lists.get("disposables"))) {
      PoolDescription description = new DisposableEntry(entry).read();
      checkDescribedOnce(entry, description, methods);
      descriptions.add(description);
    }
    for (YamlValue entry : items(lists.get("referenceCounted"))) {
      descriptions.add(new CountedEntry(entry).read());
    }
    return descriptions;
  }

  private static List<YamlValue> items(@Nullable YamlValue list) {
    return list == null || list.isBlank() ? List.of() : list.items();
  }

  private static byte[] bytes(Path file) throws PoolsFileException {
    if (Files.isDirectory(file)) {
      throw new PoolsFileException(file, "this is a folder, not a pools file");
    } else if (Files.notExists(file)) {
      throw new PoolsFileException(file.toAbsolutePath(), "no such file");
    }
    // Files.newInputStream would make the JDK read its network settings before the game sets them.
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new PoolsFileException(file, "larger than 1 MB, the limit for a pools file");
      }
      return bytes;

    } catch (IOException e) {
      throw new PoolsFileException(file, "cannot be read (" + e + ")");
    }
  }

  private static Node parse(Path file, byte[] bytes) throws PoolsFileException {
    Optional<Node> root;
    try {
      root =
          new Compose(LoadSettings.builder().build())
              .composeInputStream(new ByteArrayInputStream(bytes));
    } catch (MarkedYamlEngineException e) {
      String problem = "not valid YAML: " + (e.getContext() == null ? "" : e.getContext() + ", ");
      throw e.getProblemMark().isPresent()
          ? new PoolsFileException(
              file, e.getProblemMark().get().getLine() + 1, problem + e.getProblem())
          : new PoolsFileException(file, problem + e.getProblem());
    } catch (YamlEngineException e) {
      throw new PoolsFileException(
          file,
          e.getCause() instanceof CharacterCodingException
              ? "not UTF-8 text. Save it as UTF-8"
              : "not valid YAML: " + e.getMessage());
    } catch (StackOverflowError e) {
      // The parser recurses and has no limit of its own.
      throw new PoolsFileException(file, "nested far too deeply to be a pools file");
    }
    if (root.isEmpty()) {
      throw new PoolsFileException(file, "the file is empty. It should start with 'pools:'");
    }
    return root.get();
  }

  /** Comes before all else, since a later format may have keys that this one would call wrong. */
  private static void checkVersion(YamlValue root) throws PoolsFileException {
    if (!(root.node() instanceof MappingNode mapping)) {
      return;
    }
    for (NodeTuple entry : mapping.getValue()) {
      if (entry.getKeyNode() instanceof ScalarNode key
          && key.getValue().equalsIgnoreCase("version")) {
        YamlValue version = new YamlValue(root.file(), "version", entry.getValueNode());
        if (!version.text().equals(Integer.toString(Keys.VERSION))) {
          throw version.mistake(
              "this Lifeguard reads version " + Keys.VERSION + ", not " + version.found());
        }
      }
    }
  }

  /** A method that was described twice would count each object twice. */
  private static void checkDescribedOnce(YamlValue entry, PoolDescription pool, Set<String> methods)
      throws PoolsFileException {
    for (Operation operation : pool.operations()) {
      String method = operation.owner() + '#' + operation.name();
      boolean counts = operation.role() != Role.FACADE && operation.role() != Role.CLEAR;
      if (counts && !methods.add(method + operation.descriptor())) {
        throw entry.mistake(
            method + " is described twice. Tell overloads apart by their parameters: name(int)");
      }
    }
  }
}
