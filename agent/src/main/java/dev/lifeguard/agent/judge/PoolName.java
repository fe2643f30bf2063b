package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.PoolFieldFinder;
import dev.lifeguard.agent.catalog.Site;
import dev.lifeguard.agent.catalog.StackReader;
import dev.lifeguard.agent.jdk.Privileged;
import dev.lifeguard.agent.ledger.base.StackHeadroom;
import dev.lifeguard.agent.text.Text;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Names a pool after the field that holds it, as in {@code Gun.shots (Gun.java:7)}, or else after
 * its classes, as in {@code Pool<Bullet> (Gun.java:7)}.
 *
 * <p>The field is the one in which the line that makes the pool stores it, or else the one from
 * which the first lines that acquire take it. Both come from class files and not from the heap, so
 * each run gives the same name, and a pool has its name from its first acquire.
 */
final class PoolName {
  private static final int MAX_ACQUIRE_LINES = 8;

  private final PoolCreationSite made;
  private final String noun;
  private final PoolFieldFinder finder;
  private final List<Site> acquireLines = new CopyOnWriteArrayList<>();

  /** Lines are read when the name is needed, which is mostly on the agent's thread. */
  private final Queue<Site> unread = new ConcurrentLinkedQueue<>();

  private final Set<String> fields = new CopyOnWriteArraySet<>();
  private volatile boolean storedWhereMade;
  private volatile boolean severalInstances;
  private volatile @Nullable Thread reader;
  private volatile String text = "";

  /** {@code pool} is null if it has been collected. */
  PoolName(
      PoolCreationSite made,
      String noun,
      @Nullable Object pool,
      Function<String, byte @Nullable []> classFiles) {
    this.made = made;
    this.noun = noun;
    finder = new PoolFieldFinder(classFiles, holderTypes(made, pool));
    if (made.site != null) {
      unread.add(made.site);
    }
    update();
  }

  /** Allocates nothing unless there is a line to read. */
  String get() {
    Thread current = Thread.currentThread();
    // As a last resort a class loader is asked for the file, and it may use this very pool.
    if (hasUnreadLines() && reader != current && StackHeadroom.allowsReporting()) {
      reader = current;
      try {
        Privileged.run(this::readLines);
      } finally {
        reader = null;
      }
    }
    return text;
  }

  boolean hasUnreadLines() {
    return !unread.isEmpty();
  }

  void acquiredAt(@Nullable Site site) {
    if (!storedWhereMade
        && site != null
        && acquireLines.size() < MAX_ACQUIRE_LINES
        && !isKnown(site)) {
      acquireLines.add(site);
      unread.add(site);
    }
  }

  /** It stands for several pool objects, so two fields may be two pools and not one shared. */
  void hasSeveralInstances() {
    if (!severalInstances) {
      severalInstances = true;
      update();
    }
  }

  @SuppressWarnings("ReferenceEquality") // A record's equals would link a method handle.
  private boolean isKnown(Site site) {
    for (int i = 0; i < acquireLines.size(); i++) {
      if (acquireLines.get(i) == site) {
        return true;
      }
    }
    return false;
  }

  /** Holds no lock, since a class loader may take the game's. Two threads may read one line. */
  @SuppressWarnings("ReferenceEquality")
  private void readLines() {
    for (Site site = unread.peek(); site != null; site = unread.peek()) {
      Site line = site;
      if (!storedWhereMade) {
        String stored = line == made.site ? finder.storedBy(line) : null;
        String field = stored != null ? stored : isKnown(line) ? finder.readBy(line) : null;
        if (field != null) {
          fields.add(field);
          made.names.add(this);
          made.names.forEach(PoolName::update);
        }
        storedWhereMade |= stored != null;
      }
      unread.removeIf(each -> each == line);
    }
  }

  private synchronized void update() {
    String holder =
        fields.isEmpty()
            ? className()
            : severalInstances
                ? String.join(" + ", new TreeSet<>(fields))
                : fields.iterator().next();
    boolean needsType = fields.isEmpty() || sharesAField();
    text =
        holder
            + (needsType ? '<' + noun + '>' : "")
            + (made.site == null ? "" : " (" + made.site.place() + ')');
  }

  /** The game names a {@code CheckedPool}, and never the distributor inside it. */
  private String className() {
    String front = frontOf(made);
    return front != null && front.endsWith("Pool") ? Text.simpleName(front) : made.label;
  }

  /** One field can stand for several pools: those of a keyed pool, or of a generic wrapper. */
  private boolean sharesAField() {
    for (PoolName other : made.names) {
      if (other != this && !Collections.disjoint(fields, other.fields)) {
        return true;
      }
    }
    return false;
  }

  private static Set<String> holderTypes(PoolCreationSite made, @Nullable Object pool) {
    Set<String> types = new HashSet<>(Set.of(made.registered.description.poolClass()));
    for (Class<?> type : Supertypes.of(pool == null ? null : pool.getClass())) {
      if (!StackReader.isJdk(type)) {
        types.add(type.getName());
      }
    }
    String front = frontOf(made);
    if (front != null) {
      types.add(front);
    }
    return types;
  }

  /** A class that makes a pool of its own package is that pool's front, as a Generator is. */
  private static @Nullable String frontOf(PoolCreationSite made) {
    return made.madeBy != null
            && !made.shared
            && packageOf(made.madeBy).equals(packageOf(made.registered.description.poolClass()))
        ? made.madeBy
        : null;
  }

  private static String packageOf(String className) {
    return className.substring(0, className.lastIndexOf('.') + 1);
  }
}
