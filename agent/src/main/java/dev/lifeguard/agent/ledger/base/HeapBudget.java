package dev.lifeguard.agent.ledger.base;

/** The shares of the heap that the ledger may use. */
public final class HeapBudget {
  private static final long MAX_HEAP = Runtime.getRuntime().maxMemory();

  /** Pools that are watched one by one: a sixteenth of the heap, at 1.5 kB each. */
  public static final int POOLS = (int) Math.min(1 << 18, MAX_HEAP / 16 / 1536);

  /** Objects whose state is kept for good: an eighth of the heap or 12 MB, at 64 bytes each. */
  public static final long OBJECTS = Math.max(12 << 20, MAX_HEAP / 8) / 64;

  private HeapBudget() {}
}
