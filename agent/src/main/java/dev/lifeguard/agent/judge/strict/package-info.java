/** Turns the strict level's callbacks into findings. */
@NullMarked
package dev.lifeguard.agent.judge.strict;

import org.jspecify.annotations.NullMarked;
