package dev.lifeguard.reports.html;

import dev.lifeguard.reports.model.Finding;
import dev.lifeguard.reports.model.Pool;
import dev.lifeguard.reports.model.Severity;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;

/** A pool with its findings. */
record PoolCard(String id, Pool pool, PoolChart chart, List<Finding> findings) {
  /** Orders pools by their worst finding. */
  int urgency() {
    if (findings.isEmpty()) {
      return 0;
    }
    return switch (Collections.min(kinds().values())) {
      case ERROR -> 3;
      case WARNING -> 2;
      case INFO -> 1;
    };
  }

  /** Each kind once, worst first. */
  Map<String, Severity> kinds() {
    Map<String, Severity> kinds = new LinkedHashMap<>();
    findings.forEach(
        finding ->
            kinds.merge(
                finding.kindId(), finding.severity(), BinaryOperator.minBy(Severity::compareTo)));
    return kinds;
  }
}
