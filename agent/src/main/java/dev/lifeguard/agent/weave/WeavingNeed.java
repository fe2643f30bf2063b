package dev.lifeguard.agent.weave;

/** What depends on weaving a class. */
enum WeavingNeed {
  NONE,
  /** Only speed: the class calls pools, and a stack walk can also find those lines. */
  SITES,
  /** The class is part of a pool or writes an idle flag, so counts are wrong without it. */
  COUNTS
}
