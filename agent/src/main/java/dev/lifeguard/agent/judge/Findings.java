package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Holds the findings of this run, and announces each error and warning that is seen as it happens.
 */
public final class Findings {
  /** For each {@link Group}. */
  static final int LIMIT = 1000;

  /** Each has a limit of its own, so that nothing else can crowd out a fault. */
  private enum Group {
    ERROR,
    WARNING,
    WAITING,
    INFO,
    WITHDRAWN;

    static Group of(Finding finding) {
      if (finding.withdrawn) {
        return WITHDRAWN;
      }
      if (finding.severity == Severity.INFO) {
        return INFO;
      }
      if (finding.waiting) {
        return WAITING;
      }
      return finding.severity == Severity.ERROR ? ERROR : WARNING;
    }
  }

  private final Map<String, Finding> all = new LinkedHashMap<>();
  private final CoverageNotes notes;
  private final Consumer<Finding> faults;
  private boolean infoDropped;

  /** Set once the JUnit extension has started. */
  public volatile @Nullable TestListener tests;

  /** Unconfirmed pools of which a fault was dropped. That matters only if they are confirmed. */
  private final Set<PoolCreationSite> droppedWhileWaiting = new HashSet<>();

  Findings(CoverageNotes notes, Consumer<Finding> faults) {
    this.notes = notes;
    this.faults = faults;
  }

  /** Gives {@code reader} the findings that changed since the last call, or all. */
  public synchronized void publish(boolean everything, Consumer<Finding> reader) {
    for (Finding finding : all.values()) {
      if (!finding.waiting && (everything || finding.changed)) {
        finding.changed = false;
        reader.accept(finding);
      }
    }
    // The recording now says that they are withdrawn, so they need no memory.
    all.values().removeIf(finding -> finding.withdrawn && !finding.changed);
  }

  /** Whether a finding of severity info was left out at the limit. */
  public synchronized boolean infoDropped() {
    return infoDropped;
  }

  /** The findings that stand now, in the order in which they were first seen. */
  public synchronized List<Finding> current() {
    return all.values().stream().filter(found -> !found.waiting && !found.withdrawn).toList();
  }

  /** Whether the fault with this id is held back, because its pool may be no pool. */
  public synchronized boolean isWaiting(String id) {
    Finding known = all.get(id);
    return known != null && known.waiting;
  }

  /**
   * Counts a fault again. Returns null if it is new, also to the current test, or is now more
   * severe than it was.
   */
  public @Nullable Finding repeat(String id, Severity severity) {
    TestListener listener = tests;
    return listener != null && severity != Severity.INFO && listener.isNewToTest(id)
        ? null
        : countAgain(id, severity);
  }

  private synchronized @Nullable Finding countAgain(String id, Severity severity) {
    Finding known = all.get(id);
    if (known == null || !known.observed || known.severity.compareTo(severity) < 0) {
      return null;
    }
    known.count += known.severity == severity ? 1 : 0;
    known.changed = true;
    return known;
  }

  /** Adds a fault that has just happened, and announces it: the game may be about to crash. */
  public void addObserved(Finding finding, boolean waiting) {
    finding.observed = true;
    finding.waiting = waiting;
    finding.duringFaultyCall &= !waiting;
    TestListener listener = tests;
    if (listener != null) {
      listener.observed(finding);
    }
    synchronized (this) {
      if (countAgain(finding.id, finding.severity) != null || !put(finding, countGroups())) {
        return;
      }
    }
    if (!waiting) {
      announce(finding);
    }
  }

  /** Reports the findings that waited for this pool to be confirmed. */
  void release(PoolCreationSite creationSite) {
    List<Finding> released = new ArrayList<>();
    synchronized (this) {
      if (droppedWhileWaiting.remove(creationSite)) {
        noteDroppedFault();
      }
      for (Finding finding : all.values()) {
        if (finding.waiting && finding.pool.creationSite == creationSite) {
          finding.waiting = false;
          released.add(finding);
        }
      }
    }
    released.forEach(this::announce);
  }

  /** Applies {@code change} to the finding with this id, if there is one. */
  public synchronized void amend(String id, Consumer<Finding> change) {
    Finding finding = all.get(id);
    if (finding != null) {
      long before = finding.count;
      change.accept(finding);
      finding.changed = true;
      TestListener listener = tests;
      if (listener != null) {
        listener.amended(finding, finding.count != before);
      }
    }
  }

  /** Replaces the findings of the previous scan, and withdraws those that this one lacks. */
  synchronized void revise(Map<String, Finding> verdicts) {
    for (Finding old : all.values()) {
      if (!old.observed && !old.withdrawn && !verdicts.containsKey(old.id)) {
        old.withdrawn = true;
        old.changed = true;
      }
    }
    Map<Group, Integer> sizes = countGroups();
    for (Finding verdict : verdicts.values()) {
      Finding old = all.get(verdict.id);
      if (old == null) {
        put(verdict, sizes);
      } else if (!old.observed) {
        verdict.firstSeen = old.firstSeen;
        verdict.changed =
            old.changed
                || old.withdrawn
                || old.count != verdict.count
                || old.severity != verdict.severity;
        put(verdict, sizes);
      }
    }
  }

  private Map<Group, Integer> countGroups() {
    Map<Group, Integer> sizes = new EnumMap<>(Group.class);
    for (Finding finding : all.values()) {
      sizes.merge(Group.of(finding), 1, Integer::sum);
    }
    return sizes;
  }

  /** Adds or replaces a finding and updates {@code sizes}. Returns false if it was dropped. */
  private boolean put(Finding finding, Map<Group, Integer> sizes) {
    Group group = Group.of(finding);
    Finding old = all.get(finding.id);
    if (old != null && !old.withdrawn) {
      sizes.merge(Group.of(old), -1, Integer::sum);
    } else if (sizes.getOrDefault(group, 0) >= LIMIT) {
      drop(finding, group);
      return false;
    }
    sizes.merge(group, 1, Integer::sum);
    all.put(finding.id, finding);
    return true;
  }

  private void drop(Finding finding, Group group) {
    if (group == Group.WAITING) {
      droppedWhileWaiting.add(finding.pool.creationSite);
    } else if (group == Group.INFO) {
      infoDropped = true;
      notes.add(
          "The limit of "
              + Text.count(LIMIT, "info finding")
              + " was reached; later ones are left out.");
    } else {
      noteDroppedFault();
    }
  }

  private void noteDroppedFault() {
    notes.addBlockingCheck(
        "The limit of "
            + Text.number(LIMIT)
            + " errors or warnings was reached; later ones are left out.");
  }

  private void announce(Finding finding) {
    if (finding.severity != Severity.INFO) {
      faults.accept(finding);
    }
  }
}
