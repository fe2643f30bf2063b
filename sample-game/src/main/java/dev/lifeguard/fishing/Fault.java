package dev.lifeguard.fishing;

import java.util.Locale;

/** The bugs that can be switched on. Search for a constant to find its bug. */
enum Fault {
  NONE,
  LEAK,
  DOUBLE_RELEASE,
  DOUBLE_ACQUIRE,
  WRONG_POOL,
  CROSS_THREAD,
  USE_AFTER_RELEASE,
  STALE_STATE,
  UNDERSIZED,
  OVERSIZED;

  /** Its name on the command line. */
  String kind() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
