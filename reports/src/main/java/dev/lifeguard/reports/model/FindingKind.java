package dev.lifeguard.reports.model;

/** The kinds of finding, from the one that harms a game most to the one that harms it least. */
public enum FindingKind {
  DOUBLE_RELEASE("double-release", "A pooled object is released twice"),
  DOUBLE_ACQUIRE("double-acquire", "A pool hands out an object that is in use"),
  CROSS_THREAD("cross-thread", "Several threads use a pool that is not thread-safe"),
  USE_AFTER_RELEASE("use-after-release", "A pooled object is used after its release"),
  LEAK("leak", "Pooled objects are acquired and never released"),
  STALE_STATE("stale-state", "A reused object still holds its previous user's value"),
  WRONG_POOL("wrong-pool", "An object goes back to another pool than it came from"),
  /** Stands for each kind that only a newer agent knows. {@link Finding#kindId} has its name. */
  OTHER("other", "An object pool is misused"),
  GROWTH("growth", "The game holds more and more pooled objects"),
  IDLE_RETENTION("idle-retention", "Idle objects keep other objects in memory"),
  UNDERSIZED("undersized", "A pool keeps discarding and creating objects"),
  OVERSIZED("oversized", "Most of a pool's objects are not needed");

  private final String id;
  private final String description;

  FindingKind(String id, String description) {
    this.id = id;
    this.description = description;
  }

  /** The kind with this id, or else {@link #OTHER}. */
  public static FindingKind of(String id) {
    for (FindingKind kind : values()) {
      if (kind.id.equals(id)) {
        return kind;
      }
    }
    return OTHER;
  }

  /** Its name in events, in reports and on the command line. */
  public String id() {
    return id;
  }

  /** One sentence without a full stop. It is the text of the kind's SARIF rule. */
  public String description() {
    return description;
  }

  /** Whether a finding's count is a number of objects, not of occurrences. */
  public boolean countsObjects() {
    return switch (this) {
      case LEAK, GROWTH, IDLE_RETENTION, UNDERSIZED, OVERSIZED -> true;
      default -> false;
    };
  }

  /** Whether only the strict level looks for it. */
  public boolean needsStrictLevel() {
    return this == USE_AFTER_RELEASE || this == STALE_STATE;
  }

  /** Whether a headline names it although it is only info. */
  public boolean isNamedInHeadline() {
    return this == GROWTH || this == IDLE_RETENTION || isSizing();
  }

  /** Whether it is advice on a pool's size. */
  public boolean isSizing() {
    return this == UNDERSIZED || this == OVERSIZED;
  }
}
