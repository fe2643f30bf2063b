package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;

/** Reads one item of the {@code pools} list. */
final class PoolEntry {
  private final YamlValue entry;
  private final Map<String, YamlValue> values;
  private final JavaNames names;
  private final PoolDescription.Builder pool;

  PoolEntry(YamlValue entry) throws YamlFileException {
    this.entry = entry;
    values = entry.entries(Keys.OF_A_POOL);
    names = new JavaNames(required(entry, values, "class"));
    pool = PoolDescription.of(names.poolClass());
  }

  PoolDescription read() throws YamlFileException {
    for (Map.Entry<String, Role> role : Keys.ROLES.entrySet()) {
      for (YamlValue method : all(role.getKey())) {
        readMethod(role.getValue(), method);
      }
    }
    for (Map.Entry<String, Trait> trait : Keys.TRAITS.entrySet()) {
      if (flag(trait.getKey(), false)) {
        pool.is(trait.getValue());
      }
    }
    if (flag("keyed", true)) {
      pool.is(Trait.KEYED);
    }
    if (flag("countsOnly", false)) {
      pool.withholdVerdicts("its description says countsOnly");
    }
    for (YamlValue type : all("type")) {
      pool.pooling(names.type(type, type.text()));
    }
    readFields();
    return completed();
  }

  private void readMethod(Role role, YamlValue value) throws YamlFileException {
    if (!value.hasKeys() || (role != Role.RELEASE && role != Role.RELEASE_EACH)) {
      pool.with(role, names.method(value));
      return;
    }
    Map<String, YamlValue> parts = value.entries(List.of("method", "argument"));
    String method = names.method(required(value, parts, "method"));
    YamlValue argument = parts.get("argument");
    pool.with(role, method, argument == null ? Operation.AUTO : subject(argument, method));
  }

  private static int subject(YamlValue argument, String method) throws YamlFileException {
    if (argument.text().equalsIgnoreCase("this")) {
      return Operation.THIS;
    }
    if (!argument.text().matches("[0-9]{1,3}")) {
      throw argument.mistake(
          "'argument' is 'this' or a position, where the first is 0; not " + argument.found());
    }
    int index = Integer.parseInt(argument.text());
    int open = method.indexOf('(');
    if (open >= 0) {
      Type[] parameters = Type.getArgumentTypes(method.substring(open) + 'V');
      if (index >= parameters.length || parameters[index].getSort() < Type.ARRAY) {
        throw argument.mistake("argument " + index + " is not an object. The first argument is 0");
      }
    }
    return index;
  }

  private void readFields() throws YamlFileException {
    YamlValue idle = values.get("idle");
    if (idle != null) {
      pool.idleField(JavaNames.simple(idle, idle.text()));
    }
    YamlValue max = values.get("max");
    if (max != null) {
      if (!JavaNames.isName(max.text())) {
        throw max.mistake("'max' names the pool's field that holds its cap, not " + max.found());
      }
      pool.maxField(max.text());
    }
    YamlValue idleWhen = values.get("idleWhen");
    if (idleWhen != null) {
      Map<String, YamlValue> parts = idleWhen.entries(List.of("field", "is"));
      YamlValue field = required(idleWhen, parts, "field");
      String member = names.member(field, field.text());
      int hash = member.indexOf('#');
      boolean value = required(idleWhen, parts, "is").flag();
      if (member.substring(hash + 1).equals(field.text())) {
        throw field.mistake("name the pooled class too, as in Bullet#" + field.text());
      }
      pool.idleWhen(new IdleFlag(member.substring(0, hash), member.substring(hash + 1), value));
    }
  }

  private PoolDescription completed() throws YamlFileException {
    PoolDescription read = pool.build();
    if (!read.has(Role.ACQUIRE)) {
      throw entry.mistake("'acquire' is missing: name the method that hands an object out");
    }
    if (hasRelease(read)) {
      return read;
    }
    if (!values.containsKey("release")) {
      throw entry.mistake(
          "'release' is missing: name the method that takes an object back, or write"
              + " 'release: []' if there is none");
    }
    return pool.withholdVerdicts("its description names no release").build();
  }

  static boolean hasRelease(PoolDescription pool) {
    return pool.has(Role.RELEASE)
        || pool.has(Role.RELEASE_EACH)
        || pool.has(Role.RELEASE_ALL)
        || pool.idleWhen() != null;
  }

  private List<YamlValue> all(String key) {
    YamlValue value = values.get(key);
    return value == null ? List.of() : value.items();
  }

  private boolean flag(String key, boolean otherwise) throws YamlFileException {
    YamlValue value = values.get(key);
    return value == null ? otherwise : value.flag();
  }

  static YamlValue required(YamlValue parent, Map<String, YamlValue> values, String key)
      throws YamlFileException {
    YamlValue value = values.get(key);
    if (value == null) {
      throw parent.mistake("'" + key + "' is missing");
    }
    return value;
  }
}
