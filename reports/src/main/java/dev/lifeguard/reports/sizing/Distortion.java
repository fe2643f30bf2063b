package dev.lifeguard.reports.sizing;

import dev.lifeguard.reports.model.Counts;
import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.FindingKind;
import dev.lifeguard.reports.model.Severity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the fault, if any, that makes a pool's figures say nothing about the size it needs. */
public final class Distortion {
  private Distortion() {}

  /**
   * The kind of that fault, or null.
   *
   * @param own the findings that were first seen in this pool
   * @param all the findings of the run
   */
  public static @Nullable FindingKind of(
      String type, Counts counts, List<Finding> own, List<Finding> all) {
    for (Finding finding : own) {
      if (changesCounts(finding)) {
        return finding.kind();
      }
    }
    // One finding covers the pool that was given another's objects, and the parts of lost ones.
    for (Finding finding : all) {
      boolean spreads =
          switch (finding.kind()) {
            case WRONG_POOL -> finding.type().equals(type) && tookInOthers(counts);
            case LEAK -> counts.lost() > 0;
            default -> false;
          };
      if (spreads && changesCounts(finding)) {
        return finding.kind();
      }
    }
    return null;
  }

  /** How many of the objects in use are so only because of these findings. */
  static long stuckInUse(List<Finding> own) {
    long stuck = 0;
    for (Finding finding : own) {
      boolean neverBack =
          switch (finding.kind()) {
            case LEAK, WRONG_POOL -> changesCounts(finding);
            default -> false;
          };
      stuck += neverBack ? finding.count() : 0;
    }
    return stuck;
  }

  private static boolean tookInOthers(Counts counts) {
    return counts.releases() != counts.acquires() - counts.inUse();
  }

  private static boolean changesCounts(Finding finding) {
    return switch (finding.kind()) {
      case LEAK, WRONG_POOL, DOUBLE_RELEASE, DOUBLE_ACQUIRE -> finding.severity().isFault();
      case CROSS_THREAD -> finding.severity() == Severity.ERROR;
      case GROWTH -> true;
      default -> false;
    };
  }
}
