package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.yaml.YamlFile;
import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a {@code pools} file. The format is in docs/describing-pools.md. */
public final class PoolsFile {
  private static final int MAX_MEGABYTES = 1;

  private PoolsFile() {}

  public static List<PoolDescription> read(Path file) throws YamlFileException {
    YamlValue root = YamlFile.read(file, "a pools file", MAX_MEGABYTES).parse("pools");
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
      PoolDescription description = new CountedEntry(entry).read();
      for (PoolDescription earlier : descriptions) {
        if (earlier.poolClass().equals(description.poolClass())) {
          throw entry.mistake(description.poolClass() + " is described twice");
        }
      }
      descriptions.add(description);
    }
    return descriptions;
  }

  private static List<YamlValue> items(@Nullable YamlValue list) {
    return list == null || list.isBlank() ? List.of() : list.items();
  }

  /** Comes before all else, since a later format may have keys that this one would call wrong. */
  private static void checkVersion(YamlValue root) throws YamlFileException {
    YamlValue version = root.get("version");
    if (version != null && !version.text().equals(Integer.toString(Keys.VERSION))) {
      throw version.mistake(
          "this Lifeguard reads version " + Keys.VERSION + ", not " + version.found());
    }
  }

  /** A method that was described twice would count each object twice. */
  private static void checkDescribedOnce(YamlValue entry, PoolDescription pool, Set<String> methods)
      throws YamlFileException {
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
