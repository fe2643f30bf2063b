package dev.lifeguard.agent.catalog;

import dev.lifeguard.agent.describe.KnownPackages;
import dev.lifeguard.agent.describe.Libraries;
import dev.lifeguard.agent.describe.Library;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Tells the game's code from a library's. It decides once for each package: by the packages that
 * the user named, then by those of known libraries, then by the package's place on the class path.
 */
public final class CodeOwnership {
  private static final int MAX_NAMES_IN_NOTE = 12;

  private enum Owner {
    GAME,
    LIBRARY,
    /** A library whose pools have built-in descriptions. */
    SUPPORTED_LIBRARY,
    /** A library in which discovery does not look for pools. */
    SKIPPED_LIBRARY
  }

  private final List<String> supported = new CopyOnWriteArrayList<>();
  private final LaunchClassPath classPath;
  private final DependencyDetector detector;
  private volatile Decisions decisions = new Decisions(List.of(), false);

  /** All that depends on the {@code packages} option, which a later attach may change. */
  private static final class Decisions {
    /** Prefixes of class names, each ending in a dot. */
    final List<String> named;

    /** Whether code outside those packages is a library's. */
    final boolean exclusive;

    final Map<String, Owner> byPackage = new ConcurrentHashMap<>();
    final Set<String> namedAndSeen = ConcurrentHashMap.newKeySet();
    final Set<String> detected = new ConcurrentSkipListSet<>();
    final Set<String> skipped = new ConcurrentSkipListSet<>();

    Decisions(List<String> named, boolean exclusive) {
      this.named = named;
      this.exclusive = exclusive;
    }
  }

  public CodeOwnership(LaunchClassPath classPath) {
    this.classPath = classPath;
    detector = new DependencyDetector(classPath);
    for (Library library : Libraries.all()) {
      supported.addAll(library.packages());
    }
  }

  /**
   * Takes the user's list of the game's packages, which may be empty. All other code is then a
   * library's, unless one of them is not on the class path: a typing error must not hide findings.
   */
  public void setGamePackages(List<String> packages) {
    List<String> prefixes = new ArrayList<>();
    boolean exclusive = !packages.isEmpty();
    for (String name : packages) {
      prefixes.add(name + '.');
      exclusive &= classPath.hasPackageUnder(name.replace('.', '/'));
    }
    decisions = new Decisions(prefixes, exclusive);
  }

  /** Adds the package, with its dot, into which a supported library has been shaded. */
  public void addSupported(String prefix) {
    if (!supported.contains(prefix)) {
      supported.add(prefix);
      // The packages inside it may have been taken for the game's.
      decisions.byPackage.clear();
    }
  }

  /** Whether a class, given by its binary name, is a library's rather than the game's. */
  public boolean isLibrary(String className) {
    return ownerOf(className) != Owner.GAME;
  }

  /** Whether discovery looks for hand-written pools in this class. */
  public boolean isSearched(String className) {
    Owner owner = ownerOf(className);
    return owner == Owner.GAME || owner == Owner.LIBRARY;
  }

  /** Whether the class is part of a library with built-in descriptions. */
  public boolean isSupportedLibrary(String className) {
    return ownerOf(className) == Owner.SUPPORTED_LIBRARY;
  }

  /** Sentences for the report on the decisions so far that the user may want to change. */
  public List<String> notes() {
    Decisions made = decisions;
    List<String> notes = new ArrayList<>();
    if (!made.skipped.isEmpty()) {
      notes.add(
          "These libraries' packages were not searched for hand-written pools: "
              + abridged(made.skipped)
              + ". A pool in one is watched only if a pools file describes it.");
    }
    if (!made.detected.isEmpty()) {
      notes.add(
          "Taken for libraries, from the class path: "
              + abridged(made.detected)
              + ". If any of it is your code, name your packages with the option packages.");
    }
    for (String prefix : made.named) {
      if (!made.namedAndSeen.contains(prefix)) {
        notes.add(
            "The option packages names "
                + withoutDot(prefix)
                + ", but the game used no class of that package. Check its spelling.");
      }
    }
    return notes;
  }

  private Owner ownerOf(String className) {
    Decisions made = decisions;
    String packageName = DependencyDetector.packageOf(className);
    Owner owner = made.byPackage.get(packageName);
    if (owner == null) {
      Owner decided = decide(className, made);
      owner = made.byPackage.putIfAbsent(packageName, decided);
      return owner == null ? decided : owner;
    }
    return owner;
  }

  private Owner decide(String className, Decisions made) {
    String named = "";
    for (String prefix : made.named) {
      if (className.startsWith(prefix)) {
        made.namedAndSeen.add(prefix);
        named = prefix.length() > named.length() ? prefix : named;
      }
    }
    // The longer prefix wins: "com" does not claim libGDX, and "com.badlogic.gdx.demos" is a game.
    if (longerMatch(supported, className, named) != null) {
      return Owner.SUPPORTED_LIBRARY;
    }
    String skipped = longerMatch(KnownPackages.SKIPPED, className, named);
    if (skipped != null) {
      made.skipped.add(withoutDot(skipped));
      return Owner.SKIPPED_LIBRARY;
    }
    if (longerMatch(KnownPackages.GAME_LIBRARIES, className, named) != null) {
      return Owner.LIBRARY;
    }
    if (!named.isEmpty() || made.exclusive) {
      return named.isEmpty() ? Owner.LIBRARY : Owner.GAME;
    }
    String dependency = dependencyOf(className);
    if (dependency == null) {
      return Owner.GAME;
    }
    made.detected.add(dependency);
    return Owner.LIBRARY;
  }

  private @Nullable String dependencyOf(String className) {
    try {
      return detector.dependencyOf(className);
    } catch (SecurityException filesAreOffLimits) {
      return null;
    }
  }

  private static @Nullable String longerMatch(
      List<String> prefixes, String className, String than) {
    for (String prefix : prefixes) {
      if (prefix.length() > than.length() && className.startsWith(prefix)) {
        return prefix;
      }
    }
    return null;
  }

  private static String withoutDot(String prefix) {
    return prefix.substring(0, prefix.length() - 1);
  }

  private static String abridged(Set<String> names) {
    List<String> all = new ArrayList<>(names);
    int more = all.size() - MAX_NAMES_IN_NOTE;
    return more <= 0
        ? String.join(", ", all)
        : String.join(", ", all.subList(0, MAX_NAMES_IN_NOTE)) + " and " + more + " more";
  }
}
