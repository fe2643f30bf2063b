package dev.lifeguard.agent.discover;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A class with those that can reach its private fields, each read when it is first needed. */
final class Nest {
  final ClassNode home;
  final Neighbours neighbours;
  private final String outermost;
  private final @Nullable List<String> onlyMethods;
  private final Map<String, @Nullable ClassNode> classes = new HashMap<>();
  private final Map<String, Method> methods = new LinkedHashMap<>();

  Nest(ClassReader reader, Neighbours neighbours) {
    this(reader, neighbours, null);
  }

  /** Reading code is the larger cost, so a first look reads only some methods, and accessors. */
  Nest(ClassReader reader, Neighbours neighbours, @Nullable List<String> onlyMethods) {
    this.onlyMethods = onlyMethods;
    this.neighbours = neighbours;
    home = add(reader);
    int dollar = home.name.indexOf('$', home.name.lastIndexOf('/') + 2);
    outermost = dollar < 0 ? home.name : home.name.substring(0, dollar);
  }

  @Nullable Method method(MethodInsnNode call) {
    return member(call.owner) == null
        ? null
        : methods.get(call.owner + '.' + call.name + call.desc);
  }

  @Nullable FieldNode field(Origin field) {
    ClassNode owner = member(field.owner);
    if (owner != null) {
      for (FieldNode declared : owner.fields) {
        if (declared.name.equals(field.name)) {
          return declared;
        }
      }
    }
    return null;
  }

  List<Method> homeMethods() {
    List<Method> own = new ArrayList<>();
    for (Method method : methods.values()) {
      if (method.owner == home) {
        own.add(method);
      }
    }
    return own;
  }

  private List<Method> allMethods() {
    List<String> names = new ArrayList<>(List.of(outermost, home.name));
    for (int i = 0; i < names.size(); i++) {
      ClassNode member = member(names.get(i));
      for (InnerClassNode inner :
          member == null ? List.<InnerClassNode>of() : member.innerClasses) {
        if (belongs(inner.name) && !names.contains(inner.name)) {
          names.add(inner.name);
        }
      }
    }
    return new ArrayList<>(methods.values());
  }

  /** The methods that use one of the fields, by themselves or through others. */
  Set<Method> touching(Set<Origin> fields) {
    List<Method> all = allMethods();
    List<Method> direct = new ArrayList<>();
    for (Method method : all) {
      for (Origin field : fields) {
        if (method.mentions(field.name)) {
          direct.add(method);
        }
      }
    }
    return withCallers(direct, all);
  }

  /** The targets, and those methods {@code among} that lead to one. */
  static Set<Method> withCallers(Collection<Method> targets, List<Method> among) {
    Set<Method> found = new LinkedHashSet<>(targets);
    List<Method> queue = new ArrayList<>(targets);
    Map<String, List<Method>> callers = new HashMap<>();
    for (Method caller : among) {
      for (MethodInsnNode call : caller.calls()) {
        List<Method> known = callers.getOrDefault(call.name, new ArrayList<>());
        known.add(caller);
        callers.put(call.name, known);
      }
    }
    for (int i = 0; i < queue.size(); i++) {
      Method target = queue.get(i);
      for (Method caller : callers.getOrDefault(target.node.name, List.of())) {
        if (calls(caller, target) && found.add(caller)) {
          queue.add(caller);
        }
      }
    }
    return found;
  }

  static boolean calls(Method caller, Method target) {
    for (MethodInsnNode call : caller.calls()) {
      if (call.name.equals(target.node.name)
          && call.desc.equals(target.node.desc)
          && call.owner.equals(target.owner.name)) {
        return true;
      }
    }
    return false;
  }

  boolean belongs(String name) {
    return name.startsWith(outermost)
        && (name.length() == outermost.length() || name.charAt(outermost.length()) == '$');
  }

  private @Nullable ClassNode member(String name) {
    if (belongs(name) && !classes.containsKey(name)) {
      ClassReader reader = neighbours.read(name);
      classes.put(name, reader == null ? null : add(reader));
    }
    return classes.get(name);
  }

  private ClassNode add(ClassReader reader) {
    ClassNode node =
        new ClassNode(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String method, String descriptor, String generic, String[] thrown) {
            boolean wanted =
                onlyMethods == null
                    || onlyMethods.contains(method)
                    || method.startsWith("access$")
                    || (descriptor.startsWith("()L") && (access & Opcodes.ACC_PUBLIC) == 0);
            return wanted ? super.visitMethod(access, method, descriptor, generic, thrown) : null;
          }
        };
    reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    classes.put(node.name, node);
    for (MethodNode method : node.methods) {
      methods.put(node.name + '.' + method.name + method.desc, new Method(node, method));
    }
    return node;
  }
}
