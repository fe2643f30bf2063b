package dev.lifeguard.agent.describe.file;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** The value of one key in the YAML file, with its line for error messages. */
record YamlValue(Path file, String key, Node node) {
  private static final int LONGEST_QUOTE = 80;

  boolean hasKeys() {
    return node instanceof MappingNode;
  }

  /** Its entries, under the spelling in {@code valid}. Letter case, - and _ do not matter. */
  Map<String, YamlValue> entries(List<String> valid) throws PoolsFileException {
    if (!(node instanceof MappingNode mapping)) {
      throw mistake("expected '" + valid.get(0) + ": ...', but found " + found());
    }
    Map<String, YamlValue> entries = new HashMap<>();
    for (NodeTuple entry : mapping.getValue()) {
      YamlValue word = new YamlValue(file, "a key", entry.getKeyNode());
      String name = word.oneOf(valid, "key");
      if (entries.put(name, new YamlValue(file, name, entry.getValueNode())) != null) {
        throw word.mistake(
            "'"
                + name
                + "' is given twice. Put several values in a list, and '- ' before each pool");
      }
    }
    return entries;
  }

  /** The items of a list; a single value is a list of one. */
  List<YamlValue> items() {
    if (!(node instanceof SequenceNode sequence)) {
      return List.of(this);
    }
    List<YamlValue> items = new ArrayList<>();
    for (Node item : sequence.getValue()) {
      items.add(new YamlValue(file, key, item));
    }
    return items;
  }

  boolean isBlank() {
    return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
  }

  String text() throws PoolsFileException {
    if (isBlank() || !(node instanceof ScalarNode scalar)) {
      throw mistake("'" + key + "' needs one value, but has " + found());
    }
    return scalar.getValue().strip();
  }

  boolean flag() throws PoolsFileException {
    String word = oneOf(List.of("true", "false", "yes", "no"), "value");
    return word.equals("true") || word.equals("yes");
  }

  PoolsFileException mistake(String problem) {
    return node.getStartMark().isPresent()
        ? new PoolsFileException(file, node.getStartMark().get().getLine() + 1, problem)
        : new PoolsFileException(file, problem);
  }

  /** The value as an error message quotes it. */
  String found() {
    if (!(node instanceof ScalarNode scalar)) {
      return hasKeys() ? "keys of its own" : "a list";
    }
    String text = scalar.getValue().strip();
    if (text.length() > LONGEST_QUOTE) {
      return "'" + text.substring(0, LONGEST_QUOTE) + "...'";
    }
    return text.isEmpty() ? "nothing" : "'" + text + "'";
  }

  private String oneOf(List<String> valid, String what) throws PoolsFileException {
    String typed = text();
    String word = spelled(typed, valid);
    if (word == null) {
      String nearest = NearestWord.to(typed, valid);
      throw mistake(
          "unknown %s %s. Did you mean '%s'? Valid here: %s"
              .formatted(what, found(), nearest, String.join(", ", valid)));
    }
    return word;
  }

  private static @Nullable String spelled(String typed, List<String> valid) {
    String bare = typed.replace("-", "").replace("_", "").replace(" ", "");
    for (String word : valid) {
      if (word.toLowerCase(Locale.ROOT).equals(bare.toLowerCase(Locale.ROOT))) {
        return word;
      }
    }
    return null;
  }
}
