package dev.lifeguard.agent;

import dev.lifeguard.agent.judge.Finding;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Prints each error and warning once, unless the baseline accepts it. */
final class FindingPrinter {
  /** Past this, the game's own output would be hard to find. */
  static final int MAX_PRINTED = 50;

  private final Predicate<Finding> accepted;
  private final Runnable saveRecording;
  private final Consumer<String> console;
  private final AtomicInteger printed = new AtomicInteger();

  /** The leaks that have been printed, by id. Only the agent's thread uses it. */
  private final Map<String, Finding> printedVerdicts = new HashMap<>();

  FindingPrinter(Predicate<Finding> accepted, Runnable saveRecording, Consumer<String> console) {
    this.accepted = accepted;
    this.saveRecording = saveRecording;
    this.console = console;
  }

  /**
   * Prints a fault that is happening on this thread. The game may be about to crash or be killed,
   * so the recording is saved first.
   */
  void printObserved(Finding fault) {
    if (isWanted(fault)) {
      String text = fault.describe();
      saveRecording.run();
      print(text);
    }
  }

  /** Prints the leaks that have been proved or withdrawn since the last call. */
  void printVerdicts(List<Finding> current) {
    Set<String> standing = new HashSet<>();
    for (Finding finding : current) {
      if (finding.severity != Finding.Severity.INFO) {
        standing.add(finding.id);
        if (!finding.isObserved()
            && !printedVerdicts.containsKey(finding.id)
            && isWanted(finding)) {
          printedVerdicts.put(finding.id, finding);
          print(finding.describe());
        }
      }
    }
    for (Finding earlier : List.copyOf(printedVerdicts.values())) {
      if (!standing.contains(earlier.id)) {
        printedVerdicts.remove(earlier.id);
        print("Withdrawn, and no longer in the report: " + earlier.brief());
      }
    }
  }

  private boolean isWanted(Finding fault) {
    return printed.get() <= MAX_PRINTED && !accepted.test(fault);
  }

  private void print(String text) {
    int earlier = printed.getAndIncrement();
    if (earlier <= MAX_PRINTED) {
      console.accept(earlier < MAX_PRINTED ? text : "Further findings are only in the recording.");
    }
  }
}
