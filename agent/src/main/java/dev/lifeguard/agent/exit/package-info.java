/** Notices each way in which the JVM ends, so that the recording can be finished first. */
@NullMarked
package dev.lifeguard.agent.exit;

import org.jspecify.annotations.NullMarked;
