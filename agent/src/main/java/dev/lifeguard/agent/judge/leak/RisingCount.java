package dev.lifeguard.agent.judge.leak;

/**
 * Decides whether disposables pile up in a library's list of all of them (a registry), from their
 * number at each search. Nothing need ever have been disposed, and a few are enough, since each may
 * be large.
 */
final class RisingCount {
  /** One rise may be a single mistake while loading, or a local variable that a search missed. */
  private static final int MIN_RISES = 2;

  private int latest;
  private int rises;

  /** Whether the count has risen repeatedly, if it is now this. */
  boolean hasKeptRising(int count) {
    return count > 0 && rises + (count > latest ? 1 : 0) >= MIN_RISES;
  }

  void add(int count) {
    rises = count == 0 ? 0 : rises + (count > latest ? 1 : 0);
    latest = count;
  }

  int latest() {
    return latest;
  }
}
