package dev.lifeguard.agent.describe;

import java.util.List;

/**
 * A library that has pools.
 *
 * @param name what recordings call it
 * @param packages prefixes of the binary names of its classes, whose lines are not the game's
 * @param sharedMakers classes that make pools for the whole JVM to share. So does any of the
 *     library's static initialisers
 * @param neverReturned types, with their subtypes, that it does not always release, by design
 * @param resizeRules how to change the size of its pools
 */
public record Library(
    String name,
    List<String> packages,
    List<PoolDescription> pools,
    List<String> sharedMakers,
    List<String> neverReturned,
    List<ResizeRule> resizeRules) {

  /** A library whose pools have no size to set. */
  public Library(
      String name,
      List<String> packages,
      List<PoolDescription> pools,
      List<String> sharedMakers,
      List<String> neverReturned) {
    this(name, packages, pools, sharedMakers, neverReturned, List.of());
  }
}
