package dev.lifeguard.agent.judge.leak;

/** Who holds an object, according to one search of the heap. */
enum Reachability {
  /** The game can reach it. */
  HELD,
  /** Only a registry leads to it: a pool's or an engine's table of all its objects. */
  REGISTRY_ONLY,
  /** The search found no path to it. */
  UNREACHED,
  /** The search gave up before it could tell. */
  UNKNOWN
}
