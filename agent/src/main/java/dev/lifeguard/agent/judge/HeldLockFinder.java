package dev.lifeguard.agent.judge;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.heap.ClassLayout;
import dev.lifeguard.agent.heap.ClassLayouts;
import dev.lifeguard.agent.heap.ReferenceField;
import dev.lifeguard.agent.jdk.JdkInternal;
import dev.lifeguard.agent.ledger.threads.LockSet;
import java.lang.StackWalker.StackFrame;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the locks that the current thread holds.
 *
 * <p>The stack lists its monitors. Nothing lists a thread's {@code java.util.concurrent} locks,
 * short of a pause in which the JVM scans the whole heap. But code that holds one must reach it
 * again to unlock it, so a short search from the local variables and the static fields finds it.
 */
public final class HeldLockFinder {
  private static final int NEAR_OBJECTS = 2_000;
  private static final int WIDE_OBJECTS = 50_000;
  private static final int MAX_WIDE_SEARCHES = 4;
  private static final int MAX_ELEMENTS = 256;
  private static final int MAX_KNOWN_LOCKS = 1024;

  private final ClassLayouts layouts;
  private final Supplier<Class<?>[]> loadedClasses;

  /** The explicit locks that searches have come across, held or not. */
  private final List<WeakReference<Object>> knownLocks = new ArrayList<>();

  private final BitSet searchedSites = new BitSet();
  private int wideSearches;

  public HeldLockFinder(ClassLayouts layouts, Supplier<Class<?>[]> loadedClasses) {
    this.layouts = layouts;
    this.loadedClasses = loadedClasses;
  }

  /** With {@code thorough}, the static fields of classes that are not on the stack count too. */
  synchronized List<Object> find(int site, boolean thorough) {
    List<Object> held = new ArrayList<>();
    List<Object> roots = new ArrayList<>();
    Object walker =
        JdkInternal.LIVE_STACK_WALKER.invoke(
            null, Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE));
    if (walker instanceof StackWalker live) {
      live.forEach(frame -> readFrame(frame, held, roots));
    }
    if (thorough || !searchedSites.get(site)) {
      searchedSites.set(site);
      search(roots, NEAR_OBJECTS);
    }
    addKnownLocks(held);
    if (held.isEmpty() && thorough && wideSearches++ < MAX_WIDE_SEARCHES) {
      for (Class<?> type : loadedClasses.get()) {
        addIfGameClass(type, roots);
      }
      search(roots, roots.size() + WIDE_OBJECTS);
      addKnownLocks(held);
    }
    return held;
  }

  private static void readFrame(StackFrame frame, List<Object> monitors, List<Object> roots) {
    Class<?> type = frame.getDeclaringClass();
    if (!StackReader.isOurs(type)) {
      addAll(JdkInternal.FRAME_MONITORS.get(frame), monitors);
      if (addIfGameClass(type, roots)) {
        addAll(JdkInternal.FRAME_LOCALS.get(frame), roots);
      }
    }
  }

  private static boolean addIfGameClass(Class<?> type, List<Object> roots) {
    return !StackReader.isJdk(type)
        && !StackReader.isOurs(type)
        && !type.isArray()
        && roots.add(type);
  }

  private static void addAll(@Nullable Object slots, List<Object> objects) {
    for (Object slot : slots instanceof Object[] array ? array : new Object[0]) {
      if (slot != null) {
        objects.add(slot);
      }
    }
  }

  private void addKnownLocks(List<Object> held) {
    knownLocks.removeIf(known -> known.refersTo(null));
    for (WeakReference<Object> known : knownLocks) {
      Object lock = known.get();
      if (lock != null && LockSet.isHeld(lock)) {
        held.add(lock);
      }
    }
  }

  /** Breadth first, because a lock is rarely more than a few fields away. */
  private void search(List<Object> roots, int limit) {
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    List<Object> queue = new ArrayList<>(roots);
    for (int next = 0; next < queue.size() && seen.size() < limit; next++) {
      Object object = queue.get(next);
      if (!seen.add(object)) {
        continue;
      }
      if (LockSet.isExplicitLock(object)) {
        remember(object);
      } else if (object instanceof Object[] array) {
        addAll(Arrays.copyOf(array, Math.min(array.length, MAX_ELEMENTS)), queue);
      } else if (object instanceof Class<?> type) {
        addFields(type, layouts.of(type).staticFields, queue);
      } else {
        ClassLayout layout = layouts.of(object.getClass());
        addFields(object, layout.instanceFields, queue);
      }
    }
  }

  private static void addFields(Object base, ReferenceField[] fields, List<Object> queue) {
    for (ReferenceField field : fields) {
      Object value = UNSAFE.getReference(base, field.offset());
      if (value != null) {
        queue.add(value);
      }
    }
  }

  private void remember(Object lock) {
    boolean wanted = knownLocks.size() < MAX_KNOWN_LOCKS || LockSet.isHeld(lock);
    // An executor's thread always holds a lock of its own, which guards nothing of the game's.
    boolean ofExecutor =
        lock.getClass().getName().equals("java.util.concurrent.ThreadPoolExecutor$Worker");
    if (wanted && !ofExecutor && knownLocks.stream().noneMatch(known -> known.refersTo(lock))) {
      knownLocks.add(new WeakReference<>(lock));
    }
  }
}
