/** The JFR events on frames and garbage. docs/events.md describes them. */
@NullMarked
package dev.lifeguard.agent.performance.events;

import org.jspecify.annotations.NullMarked;
