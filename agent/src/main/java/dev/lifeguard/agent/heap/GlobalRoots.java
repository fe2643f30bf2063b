package dev.lifeguard.agent.heap;

import static dev.lifeguard.agent.ledger.base.UnsafeFields.UNSAFE;

import dev.lifeguard.agent.catalog.StackReader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The roots that any thread can read: classes, for their static fields, and thread objects. */
public final class GlobalRoots {
  private final Supplier<Class<?>[]> loadedClasses;
  private final FieldNames names;
  private final ClassLayouts layouts;

  /** The classes outside the JDK that have static reference fields. Layouts hold them weakly. */
  private final List<ClassLayout> gameClasses = new ArrayList<>();

  private int listedAt = -1;
  private int listings;

  public GlobalRoots(Supplier<Class<?>[]> loadedClasses, FieldNames names, ClassLayouts layouts) {
    this.loadedClasses = loadedClasses;
    this.names = names;
    this.layouts = layouts;
  }

  /** Adds the classes of the game and its libraries. */
  public void addGameClasses(HeapSearch search) {
    int loaded = names.classesWithStatics();
    listings = loaded == listedAt ? listings : 0;
    // A class is counted just before the JVM lists it, so each change is followed by two listings.
    if (listings < 2) {
      listings++;
      listedAt = loaded;
      listGameClasses();
    }
    for (int i = 0; i < gameClasses.size(); i++) {
      search.addRoot(gameClasses.get(i).get());
    }
  }

  /** Adds the JDK's classes. They lead to far more objects than most games have of their own. */
  public void addJdkClasses(HeapSearch search) {
    for (Class<?> type : loadedClasses.get()) {
      boolean relevant =
          StackReader.isJdk(type) && !type.isArray() && !type.getName().startsWith("jdk.jfr.");
      if (relevant && !UNSAFE.shouldBeInitialized(type)) {
        search.addRoot(type);
      }
    }
  }

  /** The running threads that the game has started, and its main thread. */
  public static List<Thread> gameThreads() {
    ThreadGroup system = Thread.currentThread().getThreadGroup();
    while (system.getParent() != null) {
      system = system.getParent();
    }
    Thread[] all = new Thread[2 * system.activeCount()];
    int count = system.enumerate(all);
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      ThreadGroup group = all[i].getThreadGroup();
      if (group != null
          && group != system
          && !StackReader.isOurs(group.getClass())
          && !"InnocuousThreadGroup".equals(group.getName())) {
        threads.add(all[i]);
      }
    }
    return threads;
  }

  /** Most classes have none, and so need no layout until the search meets one of their objects. */
  private boolean mayHaveStatics(Class<?> type) {
    FieldNames.Declared declared = names.of(type);
    return declared == null ? !StackReader.isOurs(type) : !declared.statics().isEmpty();
  }

  private void listGameClasses() {
    gameClasses.clear();
    for (Class<?> type : loadedClasses.get()) {
      if (!StackReader.isJdk(type) && !type.isArray() && mayHaveStatics(type)) {
        ClassLayout layout = layouts.of(type);
        if (layout.staticFields.length > 0) {
          gameClasses.add(layout);
        }
      }
    }
  }
}
