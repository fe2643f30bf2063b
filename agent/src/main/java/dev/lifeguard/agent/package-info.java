/** Starts, runs and ends the watching of a game. */
@NullMarked
package dev.lifeguard.agent;

import org.jspecify.annotations.NullMarked;
