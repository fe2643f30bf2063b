package dev.lifeguard.agent.performance.size;

import dev.lifeguard.agent.catalog.ClassFileSource;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;

/**
 * What creating one object of a pool allocates. It is measured on the agent's thread, from the
 * first object that was seen, since the game's thread should not wait for class files to be read.
 */
public final class CreationSize {
  /**
   * The size, and what else decides whether a pool is worth having.
   *
   * @param bytes 0 if it could not be measured
   * @param removable whether the JIT could remove the allocation of an object that does not escape
   * @param holdsResource whether the object holds something outside the heap
   * @param resizable whether the object or a part of it can gain storage later, as a list does
   */
  public record Result(long bytes, boolean removable, boolean holdsResource, boolean resizable) {}

  private static final Result UNKNOWN = new Result(0, true, false, false);

  private final WeakReference<@Nullable Object> example;
  private final List<String> factoryClasses;
  private final ToLongFunction<Object> sizeOf;
  private @Nullable Result result;

  /** {@code factoryClasses} are the binary names of classes that may create the pool's objects. */
  public CreationSize(
      @Nullable Object example, List<String> factoryClasses, ToLongFunction<Object> sizeOf) {
    this.example = new WeakReference<>(example);
    this.factoryClasses = factoryClasses;
    this.sizeOf = sizeOf;
  }

  /** Measures at the first call. */
  public synchronized Result get() {
    if (result == null) {
      Object object = example.get();
      result = object == null ? UNKNOWN : measure(object);
    }
    return result;
  }

  private Result measure(Object object) {
    ClassLoader own = object.getClass().getClassLoader();
    // A library's class may be created by the game, whose loader is then usually the system's.
    ClassLoader loader = own != null ? own : ClassLoader.getSystemClassLoader();
    try {
      return new CreationSizeWalker(name -> read(loader, name), sizeOf)
          .measure(object, factoryClasses);
    } catch (RuntimeException | LinkageError unreadable) {
      return UNKNOWN;
    }
  }

  private static @Nullable ClassReader read(ClassLoader loader, String name) {
    byte[] bytes = ClassFileSource.of(loader).read(name);
    return bytes == null ? null : new ClassReader(bytes);
  }
}
