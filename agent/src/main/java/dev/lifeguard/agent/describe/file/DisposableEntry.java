package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.List;
import java.util.Map;

/** Reads one item of the {@code disposables} list. */
final class DisposableEntry {
  private static final List<String> KEYS =
      List.of(
          "class",
          "constructors",
          "dispose",
          "uses",
          "bytes",
          "registry",
          "ignoresRepeats",
          "owner");

  private final YamlValue entry;
  private final Map<String, YamlValue> values;
  private final JavaNames names;
  private final PoolDescription.Builder disposable;

  DisposableEntry(YamlValue entry) throws YamlFileException {
    this.entry = entry;
    values = entry.entries(KEYS);
    names = new JavaNames(PoolEntry.required(entry, values, "class"));
    disposable = PoolDescription.of(names.poolClass());
  }

  PoolDescription read() throws YamlFileException {
    readConstructors();
    for (YamlValue method : all("dispose")) {
      disposable.with(Role.DISPOSE, names.method(method));
    }
    for (YamlValue use : all("uses")) {
      disposable.with(Role.USE, names.method(use), Operation.AUTO);
    }
    for (YamlValue field : all("registry")) {
      disposable.registries(names.member(field, field.text()));
    }
    readBytes();
    readTrait("ignoresRepeats", Trait.IGNORES_REPEATS);
    readTrait("owner", Trait.OWNER);
    PoolDescription read = disposable.build();
    if (!read.has(Role.DISPOSE)) {
      throw entry.mistake("'dispose' is missing: name the method that frees what the object owns");
    }
    return read;
  }

  private void readConstructors() throws YamlFileException {
    if (all("constructors").isEmpty()) {
      disposable.with(Role.CONSTRUCT, "<init>");
    }
    for (YamlValue constructor : all("constructors")) {
      String method = names.method(constructor);
      if (!method.contains("#new(")) {
        throw constructor.mistake("write a constructor like new(int), not " + constructor.found());
      }
      disposable.with(Role.CONSTRUCT, method.replace("#new(", "#<init>("));
    }
  }

  private void readBytes() throws YamlFileException {
    YamlValue bytes = values.get("bytes");
    if (bytes != null) {
      for (String field : bytes.text().split("\\.", -1)) {
        JavaNames.simple(bytes, field);
      }
      disposable.bytesField(bytes.text());
    }
  }

  private void readTrait(String key, Trait trait) throws YamlFileException {
    YamlValue value = values.get(key);
    if (value != null && value.flag()) {
      disposable.is(trait);
    }
  }

  private List<YamlValue> all(String key) {
    YamlValue value = values.get(key);
    return value == null ? List.of() : value.items();
  }
}
