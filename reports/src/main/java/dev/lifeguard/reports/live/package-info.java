/** Reaches games that are running: starts them under the agent, or attaches to them. */
@NullMarked
package dev.lifeguard.reports.live;

import org.jspecify.annotations.NullMarked;
