/** Declares the JFR events, and decides when each is written. */
@NullMarked
package dev.lifeguard.agent.record.events;

import org.jspecify.annotations.NullMarked;
