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

/** A class and its nestmates, which can reach its private fields. Each is read on first need. */
final class Nest {
  final ClassNode home;
  final ClassFileLookup classFiles;
  private final String outermost;
  private final @Nullable List<String> onlyMethods;
  private final Map<String, @Nullable ClassNode> classes = new HashMap<>();
  private final Map<String, NestMethod> methods = new LinkedHashMap<>();

  Nest(ClassReader reader, ClassFileLookup classFiles) {
    this(reader, classFiles, null);
  }

  /** Reading code is the larger cost, so the first pass reads only some methods, and accessors. */
  Nest(ClassReader reader, ClassFileLookup classFiles, @Nullable List<String> onlyMethods) {
    this.onlyMethods = onlyMethods;
    this.classFiles = classFiles;
    home = add(reader);
    int dollar = home.name.indexOf('$', home.name.lastIndexOf('/') + 2);
    outermost = dollar < 0 ? home.name : home.name.substring(0, dollar);
  }

  @Nullable NestMethod method(MethodInsnNode call) {
    return member(call.owner) == null
        ? null
        : methods.get(call.owner + '.' + call.name + call.desc);
  }

  @Nullable FieldNode field(ValueSource field) {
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

  List<NestMethod> ownMethods() {
    List<NestMethod> own = new ArrayList<>();
    for (NestMethod method : methods.values()) {
      if (method.owner == home) {
        own.add(method);
      }
    }
    return own;
  }

  List<NestMethod> allMethods() {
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
  Set<NestMethod> touching(Set<ValueSource> fields) {
    List<NestMethod> all = allMethods();
    List<NestMethod> direct = new ArrayList<>();
    for (NestMethod method : all) {
      for (ValueSource field : fields) {
        if (method.mentions(field.name)) {
          direct.add(method);
        }
      }
    }
    return withCallers(direct, all);
  }

  /** The targets, and those methods {@code among} that lead to one. */
  static Set<NestMethod> withCallers(Collection<NestMethod> targets, List<NestMethod> among) {
    Set<NestMethod> found = new LinkedHashSet<>(targets);
    List<NestMethod> queue = new ArrayList<>(targets);
    Map<String, List<NestMethod>> callers = new HashMap<>();
    for (NestMethod caller : among) {
      for (MethodInsnNode call : caller.calls()) {
        List<NestMethod> known = callers.getOrDefault(call.name, new ArrayList<>());
        known.add(caller);
        callers.put(call.name, known);
      }
    }
    for (int i = 0; i < queue.size(); i++) {
      NestMethod target = queue.get(i);
      for (NestMethod caller : callers.getOrDefault(target.node.name, List.of())) {
        if (calls(caller, target) && found.add(caller)) {
          queue.add(caller);
        }
      }
    }
    return found;
  }

  static boolean calls(NestMethod caller, NestMethod target) {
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
      ClassReader reader = classFiles.read(name);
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
      methods.put(node.name + '.' + method.name + method.desc, new NestMethod(node, method));
    }
    return node;
  }
}
