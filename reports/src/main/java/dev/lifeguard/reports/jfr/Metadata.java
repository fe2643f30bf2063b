package dev.lifeguard.reports.jfr;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads the event that declares a chunk's types. It is a tree of elements, much like XML. */
final class Metadata {
  static final long TYPE_ID = 0;

  private static final int MAX_DEPTH = 16;

  private record Element(String name, List<String> attributes, List<Element> children) {
    String attribute(String key) {
      for (int i = 0; i < attributes.size(); i += 2) {
        if (attributes.get(i).equals(key)) {
          return attributes.get(i + 1);
        }
      }
      return "";
    }
  }

  private final Bytes bytes;
  private final String[] strings;
  private final List<Element> classes = new ArrayList<>();
  private final Map<String, Type> types = new HashMap<>();

  private Metadata(Bytes bytes) throws CorruptRecordingException {
    this.bytes = bytes;
    bytes.varint(); // start time
    bytes.varint(); // duration
    bytes.varint(); // revision
    strings = new String[bytes.count()];
    for (int i = 0; i < strings.length; i++) {
      strings[i] = String.valueOf(bytes.string(Map.of()));
    }
  }

  /** The types by id. */
  static Map<Long, Type> read(byte[] body) throws CorruptRecordingException {
    Metadata metadata = new Metadata(new Bytes(body));
    metadata.element(0);
    return metadata.link();
  }

  private Element element(int depth) throws CorruptRecordingException {
    if (depth > MAX_DEPTH) {
      throw new CorruptRecordingException("its list of types has no end");
    }
    String name = string();
    String[] attributes = new String[2 * bytes.count()];
    for (int i = 0; i < attributes.length; i++) {
      attributes[i] = string();
    }
    Element element = new Element(name, Arrays.asList(attributes), new ArrayList<>());
    for (int left = bytes.count(); left > 0; left--) {
      element.children().add(element(depth + 1));
    }
    if (name.equals("class")) {
      classes.add(element);
    }
    return element;
  }

  private String string() throws CorruptRecordingException {
    long index = bytes.varint();
    if (index < 0 || index >= strings.length) {
      throw new CorruptRecordingException("a type's name is missing");
    }
    return strings[(int) index];
  }

  private Map<Long, Type> link() throws CorruptRecordingException {
    Map<Long, Type> byId = new HashMap<>();
    for (Element declaration : classes) {
      String id = declaration.attribute("id");
      Type type = new Type(parseId(id), declaration.attribute("name"));
      if (byId.put(type.id, type) != null) {
        throw new CorruptRecordingException("a type is declared twice");
      }
      types.put(id, type);
    }
    for (Element declaration : classes) {
      Type type = type(declaration.attribute("id"));
      for (Element child : declaration.children()) {
        if (child.name().equals("field")) {
          type.add(field(child));
        }
      }
    }
    return byId;
  }

  private Type.Field field(Element field) throws CorruptRecordingException {
    String timeUnit = "";
    boolean timestamp = false;
    for (Element annotation : field.children()) {
      String name = type(annotation.attribute("class")).name;
      if (name.equals("jdk.jfr.Timestamp") || name.equals("jdk.jfr.Timespan")) {
        timeUnit = annotation.attribute("value");
        timestamp = name.equals("jdk.jfr.Timestamp");
      }
    }
    return new Type.Field(
        field.attribute("name"),
        type(field.attribute("class")),
        field.attribute("dimension").equals("1"),
        !field.attribute("constantPool").isEmpty(),
        timeUnit,
        timestamp);
  }

  private Type type(String id) throws CorruptRecordingException {
    Type type = types.get(id);
    if (type == null) {
      throw new CorruptRecordingException("a type is not declared");
    }
    return type;
  }

  private static long parseId(String id) throws CorruptRecordingException {
    try {
      return Long.parseLong(id);
    } catch (NumberFormatException notANumber) {
      throw new CorruptRecordingException("a type's id is not a number");
    }
  }
}
