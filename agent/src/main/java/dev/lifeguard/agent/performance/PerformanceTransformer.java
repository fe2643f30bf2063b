package dev.lifeguard.agent.performance;

import dev.lifeguard.agent.catalog.Catalog;
import dev.lifeguard.agent.jdk.PrivilegedTransformer;
import dev.lifeguard.agent.performance.frames.FrameMethod;
import dev.lifeguard.agent.performance.frames.FrameWeaver;
import dev.lifeguard.agent.weave.MethodMatcher;
import dev.lifeguard.agent.weave.Weaver;
import java.lang.instrument.ClassFileTransformer;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.security.ProtectionDomain;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/** Shows each class that loads to {@link FrameWeaver} and {@link GameSources}. */
final class PerformanceTransformer implements ClassFileTransformer {
  private final Instrumentation instrumentation;
  private final Weaver weaver;
  private final Catalog catalog;
  private final FrameWeaver frames;
  private final GameSources sources;
  private final Runnable onFrameMethod;
  private final ClassFileTransformer privileged = new PrivilegedTransformer(this);

  /** {@code onFrameMethod} runs before a woven frame method can be called. */
  PerformanceTransformer(
      Instrumentation instrumentation,
      Weaver weaver,
      Catalog catalog,
      FrameWeaver frames,
      GameSources sources,
      Runnable onFrameMethod) {
    this.instrumentation = instrumentation;
    this.weaver = weaver;
    this.catalog = catalog;
    this.frames = frames;
    this.sources = sources;
    this.onFrameMethod = onFrameMethod;
  }

  /** Takes the classes that are loaded already, too. */
  void install() {
    instrumentation.addTransformer(privileged, true);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      ClassLoader loader = type.getClassLoader();
      if (loader != null
          && instrumentation.isModifiableClass(type)
          && Weaver.isWatched(loader, Weaver.nameOf(type))) {
        addSourceOfLoaded(type, loader);
        if (frames.mayWeave(type)) {
          retransform(type);
        }
      }
    }
  }

  /** Takes the timing calls out again. */
  void uninstall() {
    instrumentation.removeTransformer(privileged);
    for (Class<?> type : instrumentation.getAllLoadedClasses()) {
      if (frames.hasWoven(type)) {
        retransform(type);
      }
    }
  }

  @Override
  public byte @Nullable [] transform(
      @Nullable ClassLoader loader,
      @Nullable String name,
      @Nullable Class<?> loaded,
      @Nullable ProtectionDomain domain,
      byte[] original) {
    if (loader == null || name == null || !Weaver.isWatched(loader, name)) {
      return null;
    }
    try {
      ClassReader reader = new ClassReader(original);
      String className = name.replace('/', '.');
      if (loaded == null && !catalog.sites().isLibrary(className)) {
        sources.add(className, reader);
      }
      List<FrameMethod> candidates = frames.candidatesIn(reader);
      MethodMatcher matcher = candidates.isEmpty() ? null : weaver.matcherIfHooksAreSeen(loader);
      byte[] woven = matcher == null ? null : frames.weave(reader, candidates, matcher.files);
      if (woven != null) {
        onFrameMethod.run();
      }
      return woven;
    } catch (RuntimeException | LinkageError | VirtualMachineError e) {
      // The weaver has a note on a class that cannot be read, and it loads unchanged.
      return null;
    }
  }

  private void addSourceOfLoaded(Class<?> type, ClassLoader loader) {
    if (!catalog.sites().isLibrary(type.getName())) {
      MethodMatcher matcher = weaver.matcherIfHooksAreSeen(loader);
      ClassReader reader = matcher == null ? null : matcher.files.read(Weaver.nameOf(type));
      if (reader != null) {
        sources.add(type.getName(), reader);
      }
    }
  }

  private void retransform(Class<?> type) {
    try {
      instrumentation.retransformClasses(type);
    } catch (UnmodifiableClassException | RuntimeException | LinkageError | InternalError e) {
      catalog.notes().add("Frames of " + type.getName() + " could not be timed: " + e);
    }
  }
}
