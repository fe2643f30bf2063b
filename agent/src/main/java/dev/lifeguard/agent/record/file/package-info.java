/** Copies JFR's chunks into the user's file while the game runs. */
@NullMarked
package dev.lifeguard.agent.record.file;

import org.jspecify.annotations.NullMarked;
