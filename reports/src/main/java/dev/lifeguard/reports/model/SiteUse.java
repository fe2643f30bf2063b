package dev.lifeguard.reports.model;

import org.jspecify.annotations.Nullable;

/**
 * What one site did with one pool.
 *
 * @param site null for the operations whose site is unknown
 * @param inUse objects acquired here and not released
 */
public record SiteUse(@Nullable Site site, long acquires, long releases, long inUse) {

  /** Acquires and releases together. */
  public long operations() {
    return acquires + releases;
  }
}
