package dev.lifeguard.agent.judge;

import dev.lifeguard.agent.judge.Finding.Severity;

/**
 * The kinds of finding that the agent reports. The reports module has an enum with the same ids.
 */
public enum FindingKind {
  DOUBLE_RELEASE("double-release", Severity.ERROR),
  DOUBLE_ACQUIRE("double-acquire", Severity.ERROR),
  CROSS_THREAD("cross-thread", Severity.ERROR),
  USE_AFTER_RELEASE("use-after-release", Severity.ERROR),
  LEAK("leak", Severity.ERROR),
  STALE_STATE("stale-state", Severity.WARNING),
  WRONG_POOL("wrong-pool", Severity.WARNING),
  GROWTH("growth", Severity.INFO),
  IDLE_RETENTION("idle-retention", Severity.INFO);

  /** Its name in events, reports and fingerprints. */
  public final String id;

  /** The severity of a new finding, which a judge may lower. */
  public final Severity severity;

  FindingKind(String id, Severity severity) {
    this.id = id;
    this.severity = severity;
  }

  /** Whether a finding's count is a number of objects, not of occurrences. */
  public boolean countsObjects() {
    return this == LEAK || this == GROWTH || this == IDLE_RETENTION;
  }
}
