/** Measures why a game stutters: its frames, its garbage and the collector's pauses. */
@NullMarked
package dev.lifeguard.agent.performance;

import org.jspecify.annotations.NullMarked;
