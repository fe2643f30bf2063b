package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.describe.Operation;
import dev.lifeguard.agent.describe.PoolDescription;
import dev.lifeguard.agent.describe.PoolDescription.IdleFlag;
import dev.lifeguard.agent.describe.Role;
import dev.lifeguard.agent.describe.Trait;
import dev.lifeguard.agent.yaml.PlainText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** Writes what {@link PoolsFile} reads, with comments, which a YAML library would not keep. */
public final class PoolsFileWriter {
  private final List<String> lines = new ArrayList<>();

  public void comment(String text) {
    lines.add(text.isEmpty() ? "" : "# " + text);
  }

  public void startPools() {
    lines.add("version: " + Keys.VERSION);
    lines.add("pools:");
  }

  public void pool(PoolDescription pool) {
    Entry entry = new Entry(pool);
    if (!entry.readable) {
      comment("A pools file cannot hold this pool's names:");
    }
    entry.lines.forEach(line -> lines.add(entry.readable ? line : "#" + line));
  }

  /** Taking the first character off each line makes it an entry like any other. */
  public void commentedPool(PoolDescription pool) {
    new Entry(pool).lines.forEach(line -> lines.add("#" + line));
  }

  /** A whole file for one pool, in YAML's flow style. It leaves out what changes no verdict. */
  public static String asOneLine(PoolDescription pool) {
    Entry entry = new Entry(pool);
    StringJoiner keys = new StringJoiner(", ", "pools: [{", "}]");
    keys.add("class: " + pool.poolClass());
    Keys.ROLES.forEach(
        (key, role) -> {
          List<String> methods = entry.operations(role).stream().map(entry::inFlowStyle).toList();
          if (!methods.isEmpty()) {
            keys.add(key + ": " + (methods.size() == 1 ? methods.get(0) : methods));
          }
        });
    IdleFlag flag = pool.idleWhen();
    if (flag != null) {
      keys.add(
          "idleWhen: {field: " + flag.owner() + '#' + flag.field() + ", is: " + flag.value() + '}');
    } else if (!PoolEntry.hasRelease(pool)) {
      keys.add("release: []");
    }
    entry.traits().forEach(keys::add);
    return (pool.withheld() == null ? keys : keys.add("countsOnly: true")).toString();
  }

  /** No name from a class file can end one of these lines, or hold a control character. */
  public List<String> lines() {
    return lines.stream().map(PlainText::of).toList();
  }

  private static final class Entry {
    private final List<String> lines = new ArrayList<>();
    private final PoolDescription pool;
    private boolean readable = true;

    Entry(PoolDescription pool) {
      this.pool = pool;
      lines.add("  - class: " + name(pool.poolClass()));
      Keys.ROLES.forEach(this::methods);
      IdleFlag flag = pool.idleWhen();
      if (flag != null) {
        add("idleWhen:");
        add("  field: " + name(flag.owner()) + '#' + name(flag.field()));
        add("  is: " + flag.value());
      } else if (!PoolEntry.hasRelease(pool)) {
        add("release: []");
      }
      if (pool.idleField() != null) {
        add("idle: " + name(pool.idleField()));
      }
      if (pool.maxField() != null) {
        add("max: " + name(pool.maxField()));
      }
      values("type", pool.pooledTypes().stream().map(this::name).toList());
      if (!pool.has(Trait.KEYED)) {
        add("keyed: false");
      }
      traits().forEach(this::add);
      if (pool.withheld() != null) {
        add("countsOnly: true # " + pool.withheld());
      }
    }

    private List<String> traits() {
      return Keys.TRAITS.entrySet().stream()
          .filter(trait -> pool.has(trait.getValue()))
          .map(trait -> trait.getKey() + ": true")
          .toList();
    }

    private List<Operation> operations(Role role) {
      return pool.operations().stream().filter(o -> o.role() == role).distinct().toList();
    }

    private String inFlowStyle(Operation operation) {
      String method = method(operation);
      String quoted = method.contains("(") ? "'" + method + "'" : method;
      return operation.subject() == Operation.AUTO
          ? quoted
          : "{method: " + quoted + ", argument: " + argument(operation) + '}';
    }

    private static String argument(Operation operation) {
      return operation.subject() == Operation.THIS ? "this" : String.valueOf(operation.subject());
    }

    private void methods(String key, Role role) {
      List<Operation> all = operations(role);
      if (all.stream().allMatch(operation -> operation.subject() == Operation.AUTO)) {
        values(key, all.stream().map(this::method).toList());
        return;
      }
      add(key + ":");
      for (Operation operation : all) {
        add("  - method: " + method(operation));
        if (operation.subject() != Operation.AUTO) {
          add("    argument: " + argument(operation));
        }
      }
    }

    private void values(String key, List<String> values) {
      if (values.size() == 1) {
        add(key + ": " + values.get(0));
      } else if (!values.isEmpty()) {
        add(key + ":");
        values.forEach(value -> add("  - " + value));
      }
    }

    private String method(Operation operation) {
      boolean own = operation.owner().equals(pool.poolClass());
      String method = (own ? "" : name(operation.owner()) + '#') + name(operation.name());
      if (operation.descriptor() == null) {
        return method;
      }
      return Arrays.stream(Type.getArgumentTypes(operation.descriptor()))
          .map(Type::getClassName)
          .map(
              type -> name(type.replace("[]", "")) + "[]".repeat(type.split("\\[]", -1).length - 1))
          .collect(Collectors.joining(", ", method + '(', ")"));
    }

    private String name(String name) {
      readable &= JavaNames.isQualifiedName(name);
      return name;
    }

    private void add(String line) {
      lines.add("    " + line);
    }
  }
}
