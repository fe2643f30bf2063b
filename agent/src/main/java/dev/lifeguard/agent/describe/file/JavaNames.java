package dev.lifeguard.agent.describe.file;

import dev.lifeguard.agent.yaml.YamlFileException;
import dev.lifeguard.agent.yaml.YamlValue;
import java.util.List;
import java.util.Map;

/** Turns names, as a Java programmer writes them, into the JVM's. */
final class JavaNames {
  private static final Map<String, String> PRIMITIVES =
      Map.of(
          "boolean", "Z", "byte", "B", "char", "C", "short", "S", "int", "I", "long", "J", "float",
          "F", "double", "D");

  private final String poolClass;
  private final String poolPackage;

  JavaNames(YamlValue poolClass) throws YamlFileException {
    this.poolClass = nested(checked(poolClass, poolClass.text()));
    this.poolPackage = this.poolClass.substring(0, this.poolClass.lastIndexOf('.') + 1);
  }

  String poolClass() {
    return poolClass;
  }

  /** The binary name of a class. As in Java, one of the pool's package needs no package. */
  String type(YamlValue where, String written) throws YamlFileException {
    String name = nested(checked(where, written));
    if (name.indexOf('.') >= 0) {
      return name;
    }
    for (String prefix : List.of(poolClass + '$', poolPackage, "java.lang.", "java.util.", "")) {
      if (exists(prefix + name)) {
        return prefix + name;
      }
    }
    return poolPackage + name;
  }

  /** A field or method as {@code Class#name}, from {@code name} or {@code Class#name}. */
  String member(YamlValue where, String written) throws YamlFileException {
    String text = written.replace("::", "#");
    int split = text.indexOf('#') >= 0 ? text.indexOf('#') : text.lastIndexOf('.');
    String name = text.substring(split + 1);
    boolean isWildcard = name.endsWith("*") && where.key().equals("facade");
    if (!name.equals("*") || !isWildcard) {
      simple(where, isWildcard ? name.substring(0, name.length() - 1) : name);
    }
    return (split < 0 ? poolClass : type(where, text.substring(0, split))) + '#' + name;
  }

  /** A method in the form that a description takes, from {@code [Class#]name[(types)]}. */
  String method(YamlValue where) throws YamlFileException {
    String text = where.text();
    int open = text.indexOf('(');
    if (open < 0) {
      return member(where, text);
    }
    if (!text.endsWith(")")) {
      throw where.mistake(
          where.found() + " does not end with ')'. In a [list], put quotes round such a method");
    }
    StringBuilder method = new StringBuilder(member(where, text.substring(0, open).strip()));
    method.append('(');
    String parameters = text.substring(open + 1, text.length() - 1);
    if (!parameters.isBlank()) {
      for (String parameter : parameters.split(",", -1)) {
        method.append(descriptor(where, parameter.strip().replace("...", "[]")));
      }
    }
    return method.append(')').toString();
  }

  static String simple(YamlValue where, String name) throws YamlFileException {
    if (!isName(name)) {
      throw where.mistake(
          where.found() + " is not a Java name. Write several names as a list: [first, second]");
    }
    return name;
  }

  /** Kotlin puts '-' in the names of some methods. */
  static boolean isName(String name) {
    for (int c : name.codePoints().toArray()) {
      if (c != '-' && (!Character.isJavaIdentifierPart(c) || Character.isIdentifierIgnorable(c))) {
        return false;
      }
    }
    return !name.isEmpty() && Character.isJavaIdentifierStart(name.codePointAt(0));
  }

  static boolean isQualifiedName(String name) {
    boolean valid = !name.endsWith(".java") && !name.endsWith(".class") && !name.endsWith(".kt");
    for (String part : name.split("\\.", -1)) {
      valid &= isName(part);
    }
    return valid;
  }

  private String descriptor(YamlValue where, String parameter) throws YamlFileException {
    int end = parameter.length();
    while (parameter.startsWith("[]", end - 2)) {
      end -= 2;
    }
    String element = parameter.substring(0, end);
    String primitive = PRIMITIVES.get(element);
    return "[".repeat((parameter.length() - end) / 2)
        + (primitive != null ? primitive : 'L' + type(where, element).replace('.', '/') + ';');
  }

  private static String checked(YamlValue where, String name) throws YamlFileException {
    if (!isQualifiedName(name)) {
      throw where.mistake(
          where.found()
              + " does not name a class. Write it like com.example.Bullet, without <...>");
    }
    return name;
  }

  /**
   * A dot after a capitalised word may follow an outer class or an unusual package. The class path
   * decides; for a class that is not on it, convention does.
   */
  private static String nested(String name) {
    int outer = 0;
    while (outer >= 0 && !Character.isUpperCase(name.charAt(outer))) {
      outer = name.indexOf('.', outer) < 0 ? -1 : name.indexOf('.', outer) + 1;
    }
    if (outer < 0 || name.indexOf('.', outer) < 0) {
      return name;
    }
    for (int dot = name.length(); dot > outer; dot = name.lastIndexOf('.', dot - 1)) {
      if (exists(nestedFrom(name, dot))) {
        return nestedFrom(name, dot);
      }
    }
    return nestedFrom(name, outer);
  }

  private static String nestedFrom(String name, int index) {
    return name.substring(0, index) + name.substring(index).replace('.', '$');
  }

  private static boolean exists(String binaryName) {
    return ClassLoader.getSystemResource(binaryName.replace('.', '/') + ".class") != null;
  }
}
