/** Writes JFR events, and keeps the recording's file whole while the game runs. */
@NullMarked
package dev.lifeguard.agent.record;

import org.jspecify.annotations.NullMarked;
