package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.ReferenceCount;
import dev.lifeguard.agent.describe.ReferenceCount.Action;
import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.List;
import java.util.Map;

/** Reads one item of the {@code referenceCounted} list. */
final class CountedEntry {
  private static final List<String> KEYS =
      List.of("class", "acquire", "retain", "release", "facade", "bytes");

  private final YamlValue entry;
  private final Map<String, YamlValue> values;
  private final JavaNames names;
  private final ReferenceCount.Builder count;

  CountedEntry(YamlValue entry) throws YamlFileException {
    this.entry = entry;
    values = entry.entries(KEYS);
    names = new JavaNames(PoolEntry.required(entry, values, "class"));
    count = new ReferenceCount.Builder(names.poolClass());
  }

  PoolDescription read() throws YamlFileException {
    for (String key : List.of("acquire", "retain", "release")) {
      if (PoolEntry.required(entry, values, key).items().isEmpty()) {
        throw entry.mistake("'" + key + "' must name at least one method");
      }
    }
    readMethods("acquire", Action.ACQUIRE);
    readMethods("retain", Action.RETAIN);
    readMethods("release", Action.RELEASE);
    readMethods("facade", Action.FACADE);
    YamlValue bytes = values.get("bytes");
    if (bytes != null) {
      count.in(names.poolClass(), Action.SIZE, JavaNames.simple(bytes, bytes.text()));
    }
    return PoolDescription.of(names.poolClass())
        .referenceCount(count.build())
        .pooling(names.poolClass())
        .build();
  }

  private void readMethods(String key, Action action) throws YamlFileException {
    YamlValue listed = values.get(key);
    for (YamlValue value : listed == null ? List.<YamlValue>of() : listed.items()) {
      String method = names.method(value);
      int hash = method.indexOf('#');
      String name = method.substring(hash + 1);
      boolean isConstructor = name.equals("new") || name.startsWith("new(");
      count.in(
          method.substring(0, hash), action, isConstructor ? "<init>" + name.substring(3) : name);
    }
  }
}
