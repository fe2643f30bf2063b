package dev.lifeguard.reports.jfr;

import dev.lifeguard.reports.reading.AllocationSample;
import dev.lifeguard.reports.reading.AllocationSample.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's constant pools, to which events refer by key. Strings are decoded at once. Threads,
 * classes and stacks are kept as bytes until an allocation sample needs them.
 */
final class Constants {
  private static final String THREAD = "java.lang.Thread";
  private static final String CLASS = "java.lang.Class";
  private static final String STACK_TRACE = "jdk.types.StackTrace";
  private static final String METHOD = "jdk.types.Method";
  private static final String SYMBOL = "jdk.types.Symbol";
  private static final String GC_CAUSE = "jdk.types.GCCause";
  private static final String GC_NAME = "jdk.types.GCName";
  private static final Set<String> KEPT =
      Set.of(THREAD, CLASS, STACK_TRACE, METHOD, SYMBOL, GC_CAUSE, GC_NAME);

  private static final Map<Character, String> PRIMITIVES =
      Map.of(
          'Z', "boolean", 'B', "byte", 'C', "char", 'S', "short", 'I', "int", 'J', "long", 'F',
          "float", 'D', "double");

  private record Encoded(Type type, Bytes source, int start, int end) {}

  final Map<Long, String> strings = new HashMap<>();

  private final Map<String, Map<Long, Encoded>> pools = new HashMap<>();
  private final Map<Long, Frame> methods = new HashMap<>();

  /** Takes the body of one event of constants. */
  void add(Bytes bytes, Map<Long, Type> types) throws CorruptRecordingException {
    bytes.varint(); // start time
    bytes.varint(); // duration
    bytes.varint(); // distance to the previous constants
    bytes.next(); // purpose
    for (int count = bytes.count(); count > 0; count--) {
      Type type = types.get(bytes.varint());
      if (type == null) {
        throw new CorruptRecordingException("a type is not declared");
      }
      for (int entries = bytes.count(); entries > 0; entries--) {
        addEntry(bytes, type);
      }
    }
  }

  /** A pooled value that has one string in it, such as a collection's cause. */
  @Nullable String name(String typeName, long key) throws CorruptRecordingException {
    Encoded entry = find(typeName, key);
    return entry == null || entry.type().fields.size() != 1
        ? null
        : field(entry, entry.type().fields.get(0).name()).string(strings);
  }

  /** Null if the chunk lacks the sample's thread or class, as an unfinished one may. */
  @Nullable AllocationSample sample(long threadKey, long classKey, long stackKey)
      throws CorruptRecordingException {
    Encoded thread = find(THREAD, threadKey);
    String type = className(classKey);
    if (thread == null || type.isEmpty()) {
      return null;
    }
    return new AllocationSample(
        field(thread, "javaThreadId").varint(),
        Objects.requireNonNullElse(field(thread, "javaName").string(strings), ""),
        type,
        stack(stackKey));
  }

  private void addEntry(Bytes bytes, Type type) throws CorruptRecordingException {
    long key = bytes.varint();
    int start = bytes.position();
    if (type.encoding == Type.Encoding.STRING) {
      strings.put(key, Objects.requireNonNullElse(bytes.string(strings), ""));
      return;
    }
    type.skip(bytes, 0);
    if (KEPT.contains(type.name)) {
      pools
          .computeIfAbsent(type.name, unused -> new HashMap<>())
          .put(key, new Encoded(type, bytes, start, bytes.position()));
    }
  }

  private List<Frame> stack(long key) throws CorruptRecordingException {
    Encoded stack = find(STACK_TRACE, key);
    List<Frame> frames = new ArrayList<>();
    if (stack == null) {
      return frames;
    }
    Bytes bytes = field(stack, "frames");
    Type frameType = stack.type().fields.get(stack.type().indexOf("frames")).type();
    for (int left = bytes.count(); left > 0; left--) {
      long methodKey = 0;
      int line = 0;
      for (Type.Field field : frameType.fields) {
        switch (field.name()) {
          case "method" -> methodKey = bytes.varint();
          case "lineNumber" -> line = (int) bytes.varint();
          default -> field.skip(bytes, 0);
        }
      }
      Frame method = method(methodKey);
      frames.add(new Frame(method.className(), method.method(), line));
    }
    return frames;
  }

  private Frame method(long key) throws CorruptRecordingException {
    Frame known = methods.get(key);
    if (known == null) {
      Encoded method = find(METHOD, key);
      known =
          method == null
              ? new Frame("?.?", "?", 0)
              : new Frame(className(field(method, "type").varint()), symbol(method, "name"), 0);
      methods.put(key, known);
    }
    return known;
  }

  /** Such as {@code java.lang.String} or {@code int[]}; empty if it is unknown. */
  private String className(long key) throws CorruptRecordingException {
    Encoded type = find(CLASS, key);
    String name = type == null ? "" : symbol(type, "name").replace('/', '.');
    int dimensions = name.lastIndexOf('[') + 1;
    if (dimensions == 0 || dimensions == name.length()) {
      return name;
    }
    String element =
        name.endsWith(";") && name.length() > dimensions + 1
            ? name.substring(dimensions + 1, name.length() - 1)
            : PRIMITIVES.getOrDefault(name.charAt(dimensions), "?");
    return element + "[]".repeat(dimensions);
  }

  private String symbol(Encoded owner, String field) throws CorruptRecordingException {
    return Objects.requireNonNullElse(name(SYMBOL, field(owner, field).varint()), "");
  }

  private @Nullable Encoded find(String typeName, long key) {
    return pools.getOrDefault(typeName, Map.of()).get(key);
  }

  /** The bytes of an entry from that field on. */
  private static Bytes field(Encoded entry, String name) throws CorruptRecordingException {
    int index = entry.type().indexOf(name);
    if (index < 0) {
      throw new CorruptRecordingException("a constant lacks the field " + name);
    }
    Bytes bytes = entry.source().slice(entry.start(), entry.end());
    for (Type.Field earlier : entry.type().fields.subList(0, index)) {
      earlier.skip(bytes, 0);
    }
    return bytes;
  }
}
