package dev.lifeguard.agent.ledger;

/** What the strict level asks of the ledger. */
public final class Standing {
  /** A call that brings this site is the quarantine's own, and is not counted. */
  public static int uncountedSite = -1;

  private Standing() {}

  /** Whether a release has just left the object with no owner. */
  public static boolean isGivenBack(Object object) {
    Entry entry = Kind.of(object).find(object);
    if (entry == null || (Lane.current().inside & Lane.RECLAIMING) != 0) {
      return false;
    }
    if (entry.holder != Entry.TANGLED) {
      return entry.idle();
    }
    synchronized (Tangle.LOCK) {
      return entry.holder == Entry.TANGLED ? Tangle.of(entry).leases.isEmpty() : entry.idle();
    }
  }

  public static WatchedPool poolOf(int type, Object pool) {
    return PoolType.of(type).watch(pool);
  }
}
