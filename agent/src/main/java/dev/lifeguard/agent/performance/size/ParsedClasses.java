package dev.lifeguard.agent.performance.size;

import dev.lifeguard.agent.discover.ClassFileLookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads each class file once, and parses only the members that are asked for. */
final class ParsedClasses {
  private final ClassFileLookup files;
  private final Map<String, Optional<ClassReader>> readers = new HashMap<>();
  private final Map<String, List<FieldNode>> fields = new HashMap<>();

  ParsedClasses(ClassFileLookup files) {
    this.files = files;
  }

  boolean has(String name) {
    return reader(name).isPresent();
  }

  @Nullable String superclassOf(String name) {
    return reader(name).map(ClassReader::getSuperName).orElse(null);
  }

  /** The methods, with their code, whose name and descriptor pass the test. */
  List<MethodNode> methods(String className, BiPredicate<String, String> test) {
    List<MethodNode> found = new ArrayList<>();
    visit(
        className,
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String type,
              @Nullable String signature,
              String @Nullable [] exceptions) {
            if (!test.test(name, type)) {
              return null;
            }
            MethodNode method = new MethodNode(access, name, type, null, null);
            found.add(method);
            return method;
          }
        });
    return found;
  }

  /** The instance fields that a class file declares, which are none of the agent's. */
  List<FieldNode> instanceFields(String className) {
    return fields.computeIfAbsent(className, this::readInstanceFields);
  }

  private List<FieldNode> readInstanceFields(String className) {
    List<FieldNode> found = new ArrayList<>();
    visit(
        className,
        new ClassVisitor(Opcodes.ASM9) {
          @Override
          public @Nullable FieldVisitor visitField(
              int access,
              String name,
              String type,
              @Nullable String signature,
              @Nullable Object value) {
            if ((access & Opcodes.ACC_STATIC) == 0) {
              found.add(new FieldNode(access, name, type, null, null));
            }
            return null;
          }
        });
    return found;
  }

  private void visit(String name, ClassVisitor visitor) {
    reader(name)
        .ifPresent(
            reader -> reader.accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES));
  }

  private Optional<ClassReader> reader(String name) {
    return readers.computeIfAbsent(
        name, unused -> Optional.ofNullable(name.startsWith("java/") ? null : files.read(name)));
  }
}
