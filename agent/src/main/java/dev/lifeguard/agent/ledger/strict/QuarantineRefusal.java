package dev.lifeguard.agent.ledger.strict;

/** The rules by which a pool gets no quarantine. */
public enum QuarantineRefusal {
  MAY_WAIT("its acquire may wait or loop, and could wait for an object that is set aside"),
  USES_ANOTHER_POOL("its acquire calls another pool, which may wait"),
  LISTS_OBJECTS_IN_USE("it lists what it hands out, so an object set aside would look live"),
  IDLE_FLAG("it flags what it hands out, so an object set aside would look live"),
  RELEASES_ALL("it takes all its objects back at once, which would include those set aside"),
  DEPENDS_ON_ORDER("it depends on the order of its releases"),
  PER_THREAD("each thread has its own, which depends on the order of releases"),
  ARGUMENTS("its acquire takes arguments that may set the object up for one call"),
  KEY("its keys are not enums, classes, strings or boxes, or there are too many of them"),
  CLOSED_MODULE("its module is not open, so the agent cannot call it"),
  LOADED_EARLY("its class was loaded before the agent was attached"),
  OLD_CLASS_FILE("its class file is older than Java 5"),
  NOT_JUDGED("the agent cannot follow all that it does, so does not know which objects are idle"),
  OTHER_METHOD("it handed out an object through a method that the quarantine does not cover");

  /** Completes the sentence "It had no quarantine, because". */
  public final String reason;

  QuarantineRefusal(String reason) {
    this.reason = reason;
  }
}
