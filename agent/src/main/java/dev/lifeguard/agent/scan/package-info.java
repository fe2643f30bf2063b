/** The {@code discover} command: runs discovery over jars and folders, and writes a pools file. */
@NullMarked
package dev.lifeguard.agent.scan;

import org.jspecify.annotations.NullMarked;
