package dev.lifeguard.agent.performance.frames;

import dev.lifeguard.agent.discover.ClassFileOffsets;
import dev.lifeguard.agent.weave.ClassFiles;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;

/** Recognises the classes that declare a frame method, and adds the timing calls to it. */
public final class FrameWeaver {
  private final List<FrameMethod> frameMethods;
  private final Set<String> woven = ConcurrentHashMap.newKeySet();

  /** Rules out most methods before their names are decoded. */
  private final BitSet nameLengths = new BitSet();

  public FrameWeaver(List<FrameMethod> frameMethods) {
    this.frameMethods = frameMethods;
    for (FrameMethod frameMethod : frameMethods) {
      nameLengths.set(frameMethod.name().getBytes(StandardCharsets.UTF_8).length);
    }
  }

  /** The frame methods for which the class declares a method of the same name. Usually none. */
  public List<FrameMethod> candidatesIn(ClassReader reader) {
    List<FrameMethod> candidates = new ArrayList<>();
    int method = ClassFileOffsets.methods(reader);
    for (int left = reader.readUnsignedShort(method - 2); left > 0; left--) {
      int name = ClassFileOffsets.follow(reader, method + 2);
      // A program that loads only the engine's interface has no first frame to wait for.
      boolean hasCode = (reader.readUnsignedShort(method) & Opcodes.ACC_ABSTRACT) == 0;
      if (hasCode && nameLengths.get(reader.readUnsignedShort(name))) {
        addMatches(reader, method, candidates);
      }
      method = ClassFileOffsets.nextMember(reader, method);
    }
    return candidates;
  }

  /** Returns null if the class has nothing to do with any of the candidates. */
  public byte @Nullable [] weave(
      ClassReader reader, List<FrameMethod> candidates, ClassFiles files) {
    for (FrameMethod candidate : candidates) {
      if (isRelated(reader, candidate, files)) {
        woven.add(reader.getClassName().replace('/', '.'));
        return FrameCallInserter.insert(reader, candidate);
      }
    }
    return null;
  }

  /** Whether a class that is already loaded may declare or override a frame method. */
  public boolean mayWeave(@Nullable Class<?> type) {
    if (type == null || type.getClassLoader() == null) {
      return false;
    }
    for (FrameMethod frameMethod : frameMethods) {
      if (frameMethod.isOfClass(type.getName())) {
        return true;
      }
    }
    for (Class<?> implemented : type.getInterfaces()) {
      if (mayWeave(implemented)) {
        return true;
      }
    }
    return mayWeave(type.getSuperclass());
  }

  public boolean hasWoven(Class<?> type) {
    return woven.contains(type.getName());
  }

  private void addMatches(ClassReader reader, int method, List<FrameMethod> candidates) {
    int name = ClassFileOffsets.follow(reader, method + 2);
    int descriptor = ClassFileOffsets.follow(reader, method + 4);
    char[] buffer = new char[reader.readUnsignedShort(name) + reader.readUnsignedShort(descriptor)];
    for (FrameMethod frameMethod : frameMethods) {
      if (frameMethod.matches(
          reader.readUTF8(method + 2, buffer), reader.readUTF8(method + 4, buffer))) {
        candidates.add(frameMethod);
      }
    }
  }

  /** Whether the class is the frame method's, or a subtype, or the one that it inherits from. */
  private static boolean isRelated(ClassReader reader, FrameMethod candidate, ClassFiles files) {
    String name = reader.getClassName();
    String declared = candidate.className().replace('.', '/');
    return candidate.isOfClass(name.replace('/', '.'))
        || files.isSubtype(name, declared)
        || (candidate.descriptor() == null && files.isSubtype(declared, name));
  }
}
