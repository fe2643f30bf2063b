/** A fishing game on pool-core, with pool bugs that can be switched on. */
@NullMarked
package dev.lifeguard.fishing;

import org.jspecify.annotations.NullMarked;
