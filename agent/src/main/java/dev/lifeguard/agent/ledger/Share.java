package dev.lifeguard.agent.ledger;

import jdk.internal.vm.annotation.Contended;
import jdk.internal.vm.annotation.ForceInline;

/** One thread's part in the number of objects in use. Only that thread counts in it. */
@Contended
final class Share {
  final Lane lane;
  final Usage usage;

  /** False for the threads of a crowd, which settle with {@link Usage} after each operation. */
  final boolean listed;

  long taken;
  long returned;

  /** How many it may have out before the total could be a new peak. */
  long allowance;

  Share(Lane lane, Usage usage, boolean listed) {
    this.lane = lane;
    this.usage = usage;
    this.listed = listed;
  }

  @ForceInline
  void take() {
    if (++taken - returned > allowance) {
      usage.exceeded(this);
    }
  }

  long out() {
    return taken - returned;
  }
}
