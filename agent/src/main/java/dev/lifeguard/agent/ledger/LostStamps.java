package dev.lifeguard.agent.ledger;

/**
 * When the objects that were collected in use had been acquired, so that a collection does not wipe
 * out the evidence of a leak. It is a histogram whose periods double as the account's clock grows.
 */
public final class LostStamps {
  public static final int PERIODS = 256;

  private final long[] counts = new long[PERIODS];
  private float length = 1;

  LostStamps() {}

  public long count(int period) {
    return counts[period];
  }

  /** No object of the period was acquired later than this. */
  public float end(int period) {
    return (period + 1) * length;
  }

  void add(float stamp) {
    while (stamp >= PERIODS * length) {
      for (int i = 0; i < PERIODS; i++) {
        counts[i] = i < PERIODS / 2 ? counts[2 * i] + counts[2 * i + 1] : 0;
      }
      length *= 2;
    }
    counts[(int) (stamp / length)]++;
  }
}
