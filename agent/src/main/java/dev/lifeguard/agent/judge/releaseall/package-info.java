/**
 * Finds out from class files whether the game can release all of a pool's objects with one call.
 * Objects that wait for such a call are no leak.
 */
@NullMarked
package dev.lifeguard.agent.judge.releaseall;

import org.jspecify.annotations.NullMarked;
