package dev.lifeguard.e2e.safety;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Describes a jar's ordinary classes as pools, so that the weaver gets to work on all of it. */
final class Descriptions {
  private static final int CLASSES_PER_JAR = 150;
  private static final int METHODS_PER_ROLE = 12;

  private Descriptions() {}

  static String of(List<Path> jars) throws IOException {
    StringBuilder yaml = new StringBuilder("pools:\n");
    for (Path jar : jars) {
      List<ClassNode> classes = read(jar);
      int every = classes.size() / CLASSES_PER_JAR + 1;
      for (int i = 0; i < classes.size(); i++) {
        if (i % every == 0 || classes.get(i).methods.stream().anyMatch(Descriptions::hasJsr)) {
          describe(classes.get(i), yaml);
        }
      }
    }
    return yaml.toString();
  }

  private static void describe(ClassNode type, StringBuilder yaml) {
    Map<String, String> roles = new TreeMap<>();
    for (MethodNode method : type.methods) {
      if (method.name.matches("[a-zA-Z]\\w*")) {
        roles.putIfAbsent(method.name, roleOf(method));
      }
    }
    if (roles.containsValue("acquire")) {
      yaml.append("- class: ").append(type.name.replace('/', '.')).append('\n');
      for (String role : List.of("acquire", "release", "clear", "facade")) {
        List<String> names =
            roles.keySet().stream()
                .filter(name -> roles.get(name).equals(role))
                .limit(METHODS_PER_ROLE)
                .toList();
        if (!names.isEmpty() || role.equals("release")) {
          yaml.append("  ").append(role).append(": ").append(names).append('\n');
        }
      }
    }
  }

  private static String roleOf(MethodNode method) {
    Type[] parameters = Type.getArgumentTypes(method.desc);
    if (Type.getReturnType(method.desc).getSort() >= Type.ARRAY) {
      return "acquire";
    } else if (Arrays.stream(parameters).anyMatch(type -> type.getSort() >= Type.ARRAY)) {
      return "release";
    }
    return parameters.length == 0 ? "clear" : "facade";
  }

  private static boolean hasJsr(MethodNode method) {
    return Arrays.stream(method.instructions.toArray())
        .anyMatch(it -> it.getOpcode() == Opcodes.JSR);
  }

  private static List<ClassNode> read(Path jar) throws IOException {
    List<ClassNode> classes = new ArrayList<>();
    try (JarFile file = new JarFile(jar.toFile())) {
      for (JarEntry entry : file.stream().toList()) {
        if (entry.getName().matches("[\\w/$]+\\.class")) {
          try (InputStream in = file.getInputStream(entry)) {
            ClassNode type = new ClassNode();
            new ClassReader(in).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            classes.add(type);
          }
        }
      }
    }
    return classes;
  }
}
