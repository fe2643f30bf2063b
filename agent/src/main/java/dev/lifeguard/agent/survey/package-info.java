/** The {@code discover} command: runs discovery over jars and folders, and writes a pools file. */
@NullMarked
package dev.lifeguard.agent.survey;

import org.jspecify.annotations.NullMarked;
