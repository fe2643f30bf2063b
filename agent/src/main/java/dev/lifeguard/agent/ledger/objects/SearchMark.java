package dev.lifeguard.agent.ledger.objects;

/** What the heap searches have found of an object in use. Each acquire resets it to none. */
public enum SearchMark {
  /** It was acquired after the latest search began. */
  NONE,
  /** It was in use when a search began, and is not suspected. */
  CANDIDATE,
  /** The latest search found no path to it. */
  UNREACHED,
  UNREACHED_TWICE,
  /** It had no path, and its pool was used afterwards. A collection makes this a proven leak. */
  ABANDONED,
  /** It had no path and yet survived a collection, so something holds it that a search misses. */
  SURVIVED,
  /** Only a registry holds it, and such objects pile up. */
  PILED_UP
}
