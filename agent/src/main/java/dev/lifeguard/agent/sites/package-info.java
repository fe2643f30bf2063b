/** Names the lines of the game's code, and tells them from those of libraries. */
@NullMarked
package dev.lifeguard.agent.sites;

import org.jspecify.annotations.NullMarked;
