package dev.lifeguard.agent.yaml;

import java.io.ByteArrayInputStream;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.api.lowlevel.Compose;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;

/** The text of a YAML file, or of a JSON file, which is YAML too. */
public final class YamlFile {
  private final Path file;
  private final String what;
  private final String text;

  private YamlFile(Path file, String what, String text) {
    this.file = file;
    this.what = what;
    this.text = text;
  }

  /** Errors call the file {@code what}, such as {@code a pools file}. */
  public static YamlFile read(Path file, String what, int maxMegabytes) throws YamlFileException {
    if (Files.isDirectory(file)) {
      throw new YamlFileException(file, "this is a folder, not " + what);
    } else if (Files.notExists(file)) {
      throw new YamlFileException(file.toAbsolutePath(), "no such file");
    }
    // Files.newInputStream would make the JDK read its network settings before the game sets them.
    try (InputStream in = new FileInputStream(file.toFile())) {
      byte[] bytes = in.readNBytes((maxMegabytes << 20) + 1);
      if (bytes.length > maxMegabytes << 20) {
        throw new YamlFileException(
            file, "larger than " + maxMegabytes + " MB, the limit for " + what);
      }
      StringWriter text = new StringWriter();
      new YamlUnicodeReader(new ByteArrayInputStream(bytes)).transferTo(text);
      return new YamlFile(file, what, text.toString());
    } catch (CharacterCodingException e) {
      throw new YamlFileException(file, "not UTF-8 text. Save it as UTF-8");
    } catch (IOException e) {
      throw new YamlFileException(file, "cannot be read (" + e + ")");
    }
  }

  /** The whole document. If there is none, the error suggests starting with {@code firstKey}. */
  public YamlValue parse(String firstKey) throws YamlFileException {
    boolean json = text.stripLeading().startsWith("{");
    String invalid = json ? "not valid JSON: " : "not valid YAML: ";
    Optional<Node> root;
    try {
      LoadSettings settings = LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();
      // JSON may be indented with tabs, and YAML may not.
      root = new Compose(settings).composeString(json ? text.replace('\t', ' ') : text);
    } catch (MarkedYamlEngineException e) {
      String problem =
          json && String.valueOf(e.getProblem()).contains("<document start>")
              ? "it holds more than one document; was one appended with '>>'?"
              : invalid + (e.getContext() == null ? "" : e.getContext() + ", ") + e.getProblem();
      throw e.getProblemMark().isPresent()
          ? new YamlFileException(file, e.getProblemMark().get().getLine() + 1, problem)
          : new YamlFileException(file, problem);
    } catch (YamlEngineException e) {
      throw new YamlFileException(file, invalid + e.getMessage());
    } catch (StackOverflowError e) {
      // The parser recurses and has no limit of its own.
      throw new YamlFileException(file, "nested far too deeply to be " + what);
    }
    if (root.isEmpty()) {
      throw new YamlFileException(
          file, "the file is empty. It should start with '" + firstKey + ":'");
    }
    return new YamlValue(file, "the file", root.get());
  }
}
