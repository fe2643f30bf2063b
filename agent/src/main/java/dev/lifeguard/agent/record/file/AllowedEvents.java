package dev.lifeguard.agent.record.file;

import dev.lifeguard.agent.performance.JdkEvents;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jdk.jfr.EventType;
import jdk.jfr.ValueDescriptor;

/** Lists the event types that may stay in our file. Any other may hold secrets, and is blanked. */
final class AllowedEvents {
  private static final String OWN_PREFIX = "lifeguard.";

  /** How JFR writes a field. */
  enum Encoding {
    BYTE,
    FLOAT,
    DOUBLE,
    VARINT,
    STRING
  }

  private AllowedEvents() {}

  /**
   * The fields of each allowed type, by its id. The JDK's events have an empty list, since the JVM
   * writes them and never refers to the string pool.
   */
  static Map<Long, List<Encoding>> among(List<EventType> types) {
    Map<Long, List<Encoding>> allowed = new HashMap<>();
    for (EventType type : types) {
      if (type.getName().startsWith(OWN_PREFIX)) {
        allowed.put(type.getId(), fieldsOf(type));
      } else if (JdkEvents.includes(type.getName())) {
        allowed.put(type.getId(), List.of());
      }
    }
    return allowed;
  }

  private static List<Encoding> fieldsOf(EventType type) {
    List<Encoding> fields = new ArrayList<>();
    for (ValueDescriptor field : type.getFields()) {
      fields.add(
          switch (field.getTypeName()) {
            case "boolean", "byte" -> Encoding.BYTE;
            case "float" -> Encoding.FLOAT;
            case "double" -> Encoding.DOUBLE;
            case "java.lang.String" -> Encoding.STRING;
            default -> Encoding.VARINT;
          });
    }
    return fields;
  }
}
