/** Reads and writes the {@code pools} file. */
@NullMarked
package dev.lifeguard.agent.describe.file;

import org.jspecify.annotations.NullMarked;
