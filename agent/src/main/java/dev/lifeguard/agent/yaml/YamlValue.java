package dev.lifeguard.agent.yaml;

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
import org.snakeyaml.engine.v2.nodes.Tag;

/** The value of one key in the YAML file, with its line for error messages. */
public record YamlValue(Path file, String key, Node node) {
  private static final int LONGEST_QUOTE = 80;

  public boolean hasKeys() {
    return node instanceof MappingNode;
  }

  /** Its entries, under the spelling in {@code valid}. Letter case, - and _ do not matter. */
  public Map<String, YamlValue> entries(List<String> valid) throws YamlFileException {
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
                + "' is given twice. Put several values in a list, and '- ' before each entry");
      }
    }
    return entries;
  }

  /** The value of one key, whatever other keys there are. Null if it is absent or {@code null}. */
  public @Nullable YamlValue get(String name) {
    if (node instanceof MappingNode mapping) {
      for (NodeTuple entry : mapping.getValue()) {
        if (entry.getKeyNode() instanceof ScalarNode word
            && word.getValue().equalsIgnoreCase(name)
            && !entry.getValueNode().getTag().equals(Tag.NULL)) {
          return new YamlValue(file, name, entry.getValueNode());
        }
      }
    }
    return null;
  }

  /** The items of a list; a single value is a list of one. */
  public List<YamlValue> items() {
    if (!(node instanceof SequenceNode sequence)) {
      return List.of(this);
    }
    List<YamlValue> items = new ArrayList<>();
    for (Node item : sequence.getValue()) {
      items.add(new YamlValue(file, key, item));
    }
    return items;
  }

  public boolean isBlank() {
    return node instanceof ScalarNode scalar && scalar.getValue().isBlank();
  }

  public String text() throws YamlFileException {
    if (isBlank() || !(node instanceof ScalarNode scalar)) {
      throw mistake("'" + key + "' needs one value, but has " + found());
    }
    return scalar.getValue().strip();
  }

  public boolean flag() throws YamlFileException {
    String word = oneOf(List.of("true", "false", "yes", "no"), "value");
    return word.equals("true") || word.equals("yes");
  }

  public YamlFileException mistake(String problem) {
    return node.getStartMark().isPresent()
        ? new YamlFileException(file, node.getStartMark().get().getLine() + 1, problem)
        : new YamlFileException(file, problem);
  }

  /** The value as an error message quotes it. */
  public String found() {
    if (!(node instanceof ScalarNode scalar)) {
      return hasKeys() ? "keys of its own" : "a list";
    }
    String text = scalar.getValue().strip();
    if (text.length() > LONGEST_QUOTE) {
      return "'" + text.substring(0, LONGEST_QUOTE) + "...'";
    }
    return text.isEmpty() ? "nothing" : "'" + text + "'";
  }

  /** Its spelling in {@code valid}. The error calls it a {@code what}. */
  public String oneOf(List<String> valid, String what) throws YamlFileException {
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

    for (String word : valid) {
      if (bare(word).equals(bare(typed))) {
        return word;
      }
    }
    return null;
  }

  private static String bare(String word) {
    return word.replace("-", "").replace("_", "").replace(" ", "").toLowerCase(Locale.ROOT);
  }
}
