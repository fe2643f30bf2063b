/**
 * Finds out which objects the game can reach, and through which fields. It knows nothing of pools.
 *
 * <p>Fields are read by offset, so a search runs none of the game's code.
 */
@NullMarked
package dev.lifeguard.agent.heap;

import org.jspecify.annotations.NullMarked;
