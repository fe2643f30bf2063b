/** Runs discovery over jars and folders, for the {@code discover} command. */
@NullMarked
package dev.lifeguard.agent.discover.scan;

import org.jspecify.annotations.NullMarked;
