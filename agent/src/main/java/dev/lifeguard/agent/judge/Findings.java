package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.catalog.CoverageNotes;
import dev.lifeguard.agent.judge.Finding.Severity;
import dev.lifeguard.agent.text.Text;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The findings so far, by fingerprint. */
public final class Findings {
  private static final int LIMIT = 1000;

  /** Past this, the game's own output would be hard to find. */
  private static final int MAX_PRINTED = 50;

  private final Map<String, Finding> all = new LinkedHashMap<>();
  private final CoverageNotes notes;
  private final Consumer<String> console;
  private int printed;

  Findings(CoverageNotes notes, Consumer<String> console) {
    this.notes = notes;
    this.console = console;
  }

  /** Shows {@code reader} those that changed since the last call, or all. */
  public synchronized void publish(boolean everything, Consumer<Finding> reader) {
    for (Finding finding : all.values()) {
      if (!finding.waiting && (everything || finding.changed)) {
        finding.changed = false;
        reader.accept(finding);
      }
    }
  }

  /** How many stand that are errors or warnings. */
  public synchronized long faults() {
    return all.values().stream()
        .filter(found -> !found.waiting && !found.withdrawn && found.severity != Severity.INFO)
        .count();
  }

  /** Counts a fault again. Returns null if it is new, or is now more severe than it was. */
  public synchronized @Nullable Finding repeat(String fingerprint, Severity severity) {
    Finding known = all.get(fingerprint);
    if (known == null || !known.observed || known.severity.compareTo(severity) < 0) {
      return null;
    }
    known.count += known.severity == severity ? 1 : 0;
    known.changed = true;
    return known;
  }

  /** Adds a fault that has just happened, and prints it, for the game may be about to crash. */
  public void addObserved(Finding finding, boolean waiting) {
    finding.observed = true;
    finding.waiting = waiting;
    synchronized (this) {
      if (repeat(finding.fingerprint, finding.severity) != null || !put(finding)) {
        return;
      }
    }
    if (!waiting) {
      print(finding);
    }
  }

  /** The findings that waited for this pool now stand. */
  void release(PoolCreationSite creationSite) {
    List<Finding> released = new ArrayList<>();
    synchronized (this) {
      for (Finding finding : all.values()) {
        if (finding.waiting && finding.pool.creationSite == creationSite) {
          finding.waiting = false;
          released.add(finding);
        }
      }
    }
    released.forEach(this::print);
  }

  /** Lets {@code change} add to a finding, if there is one. */
  public synchronized void amend(String fingerprint, Consumer<Finding> change) {
    Finding finding = all.get(fingerprint);
    if (finding != null) {
      change.accept(finding);
      finding.changed = true;
    }
  }

  /** Replaces the verdicts of the last survey. One that is not repeated is withdrawn. */
  synchronized void revise(Map<String, Finding> verdicts) {
    for (Finding old : all.values()) {
      if (!old.observed && !old.withdrawn && !verdicts.containsKey(old.fingerprint)) {
        old.withdrawn = true;
        old.changed = true;
      }
    }
    for (Finding verdict : verdicts.values()) {
      Finding old = all.get(verdict.fingerprint);
      if (old == null) {
        put(verdict);
      } else if (!old.observed) {
        verdict.firstSeen = old.firstSeen;
        verdict.changed =
            old.changed
                || old.withdrawn
                || old.count != verdict.count
                || old.severity != verdict.severity;
        put(verdict);
      }
    }
  }

  private boolean put(Finding finding) {
    if (all.size() >= LIMIT && !all.containsKey(finding.fingerprint)) {
      notes.add(
          "The limit of "
              + Text.count(LIMIT, "finding")
              + " was reached; later ones are left out.");
      return false;
    }
    all.put(finding.fingerprint, finding);
    return true;
  }

  private void print(Finding finding) {
    String text;
    synchronized (this) {
      if (finding.severity == Severity.INFO || printed++ > MAX_PRINTED) {
        return;
      }
      text =
          printed > MAX_PRINTED
              ? "Further findings are only in the recording."
              : finding.describe();
    }
    console.accept(text);
  }
}
