/** Starts and stops the JFR recording, and connects its events to its file. */
@NullMarked
package dev.lifeguard.agent.record;

import org.jspecify.annotations.NullMarked;
